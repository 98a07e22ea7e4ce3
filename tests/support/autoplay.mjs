import assert from "node:assert/strict";
import { replay } from "./referee.mjs";

/** Has `client` answer each state in which it is on turn with a random legal move, while `mayMove()`. */
export function autoplay(client, mayMove = () => true) {
  const colors = new Map();
  client.socket.on("message", () => {
    const message = client.received.at(-1);
    const { type, game, legal, version } = message;
    if (type === "joined") colors.set(game, message.color);
    if (type === "state" && message.turn && message.turn === colors.get(game) && mayMove()) {
      client.send({ type: "move", game, version, square: legal[Math.floor(Math.random() * legal.length)] });
    }
  });
  return client;
}

export const finalState = (client, game) =>
  client.next("state", (state) => state.game === game && state.result);

/** The referee must find the game legal, over, and counted right. */
export function assertPlayedOut(state, first = "white") {
  const { board, legal } = replay(first, state.moves);
  const count = (disc) => board.split(disc).length - 1;
  assert.deepEqual([state.status, state.board, legal], ["finished", board, []]);
  assert.deepEqual(state.discs, { black: count("X"), white: count("O") });
  assert.equal(state.result.winner, [null, "black", "white"].at(Math.sign(count("X") - count("O"))));
}
