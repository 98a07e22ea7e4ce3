import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { Client } from "./client.mjs";

/** Fails unless the state that was `seen` is on the way to the game's stored `end`. */
export function assertLeadsTo({ game, moves, version, ply }, end) {
  assert.ok(
    end.moves.startsWith(moves) && version - ply === end.version - end.ply,
    `${game} was seen as ${moves}`,
  );
}

/** A player behind a load balancer, who does what docs/protocol.md asks: reconnects, joins again and retries. */
export class Roamer extends EventEmitter {
  /** The newest state of each game, and every one that came. */
  states = new Map();
  seen = [];
  /** What went wrong that may not. */
  faults = [];
  #colors = new Map();
  #moved = new Set();
  #isDone = false;

  /** `pickNode()` is the load balancer. It moves only while `mayMove(state)`. */
  constructor(token, pickNode, mayMove) {
    super();
    this.setMaxListeners(0);
    Object.assign(this, { token, pickNode, mayMove });
    this.connect();
  }

  /** An earlier connection stays open, and is only listened to. */
  connect() {
    if (this.#isDone) return;
    this.node = this.pickNode();
    const client = new Client(this.node.socketUrl);
    const versions = new Map();
    this.client = client;
    this.once("end", () => client.socket.terminate());
    client.socket.on("open", () => client.send({ type: "hello", protocol: 1, token: this.token }));
    client.socket.on("close", () => {
      client.received.length = 0;
      if (client === this.client) setTimeout(() => this.connect(), 100);
    });
    client.socket.on("message", () => {
      const message = client.received.at(-1);
      if (message.type === "state") {
        if (message.version < versions.get(message.game)) this.faults.push({ wentBack: message });
        versions.set(message.game, message.version);
        this.seen.push(message);
      }
      if (client === this.client) this.#take(message, client);
      this.emit("change", message);
    });
  }

  #take(message, client) {
    const { type, game } = message;
    const join = (code) => client.send({ type: "join", game: code });
    if (type === "welcome") {
      const unfinished = [...this.states.values()].filter(({ result }) => !result).map((state) => state.game);
      for (const code of new Set([...message.games, ...unfinished])) join(code);
    } else if (type === "game_started") {
      join(game);
    } else if (type === "joined") {
      this.#colors.set(game, message.color);
    } else if (type === "state") {
      this.states.set(game, message);
      this.#moved.delete(game);
      this.#play(message);
    } else if (type === "error" && message.code === "unavailable") {
      const retry = () => (game ? join(game) : client.socket.terminate());
      setTimeout(() => client.socket.readyState === 1 && retry(), message.retry_after_ms);
    } else if (type === "error" && !["stale_move", "game_over"].includes(message.code)) {
      this.faults.push(message);
    }
  }

  #play(state) {
    const { game, turn, legal, version } = state;
    const isDue = turn && turn === this.#colors.get(game) && !this.#moved.has(game) && this.mayMove(state);
    if (!isDue || this.client.socket.readyState !== 1) return;
    this.#moved.add(game);
    this.client.send({
      type: "move",
      game,
      version,
      square: legal[Math.floor(Math.random() * legal.length)],
    });
  }

  /** Call when `mayMove` has changed. */
  playOn() {
    for (const state of this.states.values()) this.#play(state);
  }

  end() {
    this.#isDone = true;
    this.emit("end");
  }
}
