// A protocol client that checks and keeps nothing, so that a benchmark measures the server and not itself.
import { once } from "node:events";
import WebSocket from "ws";

export class Line {
  /** The newest message of each type. */
  last = {};
  onMessage = () => {};
  #waiting = new Map();
  #lastId = 0;

  /** `from` is the loopback address to come from. */
  static async open(port, from) {
    const line = new Line();
    line.socket = new WebSocket(`ws://127.0.0.1:${port}/ws`, { localAddress: from });
    line.socket.on("message", (data) => line.#receive(JSON.parse(data)));
    line.socket.on("close", () => {
      for (const resolve of line.#waiting.values()) resolve({ type: "error", reason: "closed" });
    });
    await once(line.socket, "open");
    line.socket.on("error", () => {});
    return line;
  }

  static async connect(port, hello = {}, from = undefined) {
    const line = await Line.open(port, from);
    await line.must({ type: "hello", protocol: 1, ...hello });
    return line;
  }

  #receive(message) {
    this.last[message.type] = message;
    this.#waiting.get(message.id)?.(message);
    this.#waiting.delete(message.id);
    this.onMessage(message);
  }

  /** Resolves with the direct reply. */
  ask(request) {
    if (this.socket.readyState !== WebSocket.OPEN)
      return Promise.resolve({ type: "error", reason: "closed" });
    const id = ++this.#lastId;
    this.socket.send(JSON.stringify({ ...request, id }));
    return new Promise((resolve) => this.#waiting.set(id, resolve));
  }

  async must(request) {
    const reply = await this.ask(request);
    if (reply.type === "error") throw new Error(`${request.type} was refused: ${JSON.stringify(reply)}`);
    return reply;
  }

  close() {
    this.socket.terminate();
  }
}

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, index) => make(index)));

export async function timeOf(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

/** Two lines with a game between them. */
export class Table {
  constructor(one, other) {
    this.lines = [one, other];
  }

  async start(terms = {}) {
    const [white, black] = this.lines;
    this.game = (await white.must({ type: "create", color: "white", ...terms })).game;
    await black.must({ type: "join", game: this.game });
    this.state = black.last.state;
    return this;
  }

  async rematch() {
    await this.lines[0].must({ type: "offer", game: this.game, kind: "rematch" });
    await this.lines[1].must({ type: "accept", game: this.game, kind: "rematch" });
    this.game = this.lines[1].last.game_started.game;
    for (const line of this.lines.reverse()) await line.must({ type: "join", game: this.game });
    this.state = this.lines[1].last.state;
  }

  /** A random one, by whoever is on turn. */
  async move() {
    const { turn, legal } = this.state;
    const mover = this.lines[turn === "white" ? 0 : 1];
    await mover.must({
      type: "move",
      game: this.game,
      square: legal[Math.floor(Math.random() * legal.length)],
    });
    this.state = mover.last.state;
  }
}
