// A protocol client that shares no code with the product. It checks all that it receives against the schema.
import assert from "node:assert/strict";
import { EventEmitter, once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv/dist/2020.js";
import WebSocket from "ws";
import { root, until } from "./programs.mjs";
import { atEnd } from "./teardown.mjs";

export const schema = JSON.parse(readFileSync(join(root, "protocol/schema.json"), "utf8"));
const ajv = new Ajv({ code: { optimize: false } }).addSchema(schema, "protocol");

/** The definition of each type of message. Going straight to it spares compiling and trying all the others. */
const definitionsOf = (direction) =>
  new Map(
    schema.$defs[direction].oneOf
      .map(({ $ref }) => $ref.split("/").at(-1))
      .map((name) => [schema.$defs[name].properties.type.const, name]),
  );
const byType = {
  ServerMessage: definitionsOf("ServerMessage"),
  ClientMessage: definitionsOf("ClientMessage"),
};

export function assertValid(definition, value) {
  const validate = ajv.getSchema(`protocol#/$defs/${byType[definition]?.get(value?.type) ?? definition}`);
  if (!validate(value))
    assert.fail(`${JSON.stringify(value)} is no ${definition}: ${ajv.errorsText(validate.errors)}`);
}

export class Client extends EventEmitter {
  /** If it is set to a list, all clients' traffic is added to it in order. */
  static log = null;
  /** Everything received and sent, in order. */
  received = [];
  sent = [];
  closeCode = null;
  #read = new Set();
  #lastId = 0;

  constructor(url, options) {
    super();
    this.setMaxListeners(0);
    this.socket = new WebSocket(url, options);
    this.socket.on("message", (data) => {
      const message = JSON.parse(data);
      assertValid("ServerMessage", message);
      this.received.push(message);
      Client.log?.push({ client: this, got: message });
      this.emit("change");
    });
    this.socket.on("error", () => {});
    this.socket.on("close", (code) => {
      this.closeCode = code;
      this.emit("change");
    });
  }

  send(request) {
    this.sent.push(request);
    Client.log?.push({ client: this, sent: request });
    this.socket.send(JSON.stringify(request));
  }

  /** Takes the oldest unread message of `type` (or of any of several) that `matches`. */
  next(type, matches = () => true) {
    const types = [type].flat();
    let looked = 0;
    const take = () => {
      while (looked < this.received.length) {
        const message = this.received[looked++];
        if (!types.includes(message.type) || this.#read.has(message) || !matches(message)) continue;
        this.#read.add(message);
        return message;
      }
      if (this.closeCode) throw new Error(`closed with ${this.closeCode} before ${type}`);
      return null;
    };
    return until(this, take, () => `${type} ${matches}; last: ${JSON.stringify(this.received.slice(-3))}`);
  }

  /** Sends `request` with an id and resolves with its direct reply. */
  ask(request) {
    const id = ++this.#lastId;
    this.send({ ...request, id });
    return this.next(["welcome", "joined", "ok", "error"], (reply) => reply.id === id);
  }

  /** Like `ask`, but a refusal fails the test. */
  async must(request) {
    const reply = await this.ask(request);
    assert.notEqual(reply.type, "error", `${JSON.stringify(request)}: ${reply.message}`);
    return reply;
  }

  /** The newest message of `type`, once all that the server has sent so far has arrived. */
  async latest(type) {
    await this.must({ type: "ping" });
    return this.received.findLast((message) => message.type === type);
  }

  closed() {
    return until(
      this,
      () => this.closeCode,
      () => "the socket to close",
    );
  }

  close() {
    this.socket.close();
    return this.closed();
  }
}

/** An open socket that has said nothing yet; it ends with test `t`. */
export async function open(t, server, options) {
  const client = new Client(server.socketUrl, options);
  atEnd(t, () => client.socket.terminate());
  await once(client.socket, "open");
  return client;
}

/** A client that has been welcomed. */
export async function connect(t, server, hello = {}) {
  const client = await open(t, server);
  client.welcome = await client.must({ type: "hello", protocol: 1, ...hello });
  return client;
}

/** A game that has just started. `play("e3d3")` sends each move for whoever is on turn. */
export async function startGame(t, server, settings = {}) {
  const white = await connect(t, server, { name: "Wanda" });
  const black = await connect(t, server, { name: "Boris" });
  const { game } = await white.must({ type: "create", color: "white", ...settings });
  await black.must({ type: "join", game });
  const table = { game, white, black, state: await black.latest("state") };
  table.play = async (transcript) => {
    for (const square of transcript.match(/../g)) {
      const mover = table[table.state.turn];
      await mover.must({ type: "move", game, square });
      table.state = mover.received.findLast((m) => m.type === "state" && m.game === game);
    }
    return table.state;
  };
  return table;
}
