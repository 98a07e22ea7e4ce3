import assert from "node:assert/strict";
import { connect, startGame } from "./client.mjs";
import { ENDGAME } from "./endgame.mjs";
import { SLOW } from "./members.mjs";

/** Sends each request that needs no account, and resolves with the game and the clients that did. */
export async function tourAsGuests(t, server) {
  const { game, white, black, play } = await startGame(t, server, {
    public: true,
    clock: { initial_ms: 600000 },
  });
  const fan = await connect(t, server);
  await fan.must({ type: "watch_lobby" });
  await play("e3f3");
  await white.must({ type: "chat", game, text: "<b>hi</b>" });
  await white.must({ type: "offer", game, kind: "draw" });
  await black.must({ type: "decline", game, kind: "draw" });
  await white.must({ type: "leave", game });
  await white.must({ type: "join", game });
  await fan.must({ type: "watch", game });
  assert.equal((await black.ask({ type: "claim", game })).code, "not_allowed");
  await black.must({ type: "resign", game });
  await black.must({ type: "offer", game, kind: "rematch" });
  await white.must({ type: "accept", game, kind: "rematch" });
  await white.must({ type: "abort", game: (await white.next("game_started")).game });
  for (const request of [
    { type: "rename", name: "Wen" },
    { type: "transfer" },
    { type: "review", game },
    { type: "cancel_review" },
    { type: "evaluate", position: ENDGAME.position, deepen: true },
    { type: "cancel_evaluation" },
    { type: "list_games", finished: true },
  ]) {
    await white.must(request);
  }
  await connect(t, server, { transfer: (await white.latest("transfer_code")).code });
  await white.next("transfer_ended");
  await fan.must({ type: "leave_lobby" });
  const { game: slow } = await white.must({ type: "create", color: "white", clock: SLOW });
  await black.must({ type: "join", game: slow, visible: false });
  await black.must({ type: "conditional_moves", game: slow, lines: ["e3f3"] });
  await black.must({ type: "focus_game", game: slow, visible: true });
  await black.must({ type: "focus", visible: true });
  await white.must({ type: "list_games", my_turn: true });
  await white.must({ type: "list_challenges" });
  // Refused, since no push service is allowed here.
  await fan.ask({ type: "subscribe_push", endpoint: "https://127.0.0.1/", p256dh: "", auth: "" });
  await fan.must({ type: "unsubscribe_push", endpoint: "https://127.0.0.1/" });
  return { game, white, black, fan };
}
