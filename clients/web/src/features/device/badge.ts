// The number on the installed site's icon: the games in which it is the player's move.
import { onReturn } from "../../lib/lifecycle";
import { connection } from "../../net/connection";
import { isSecondGuest } from "../../net/identity";
import type { GameCode } from "../../net/messages";
import { shownNotifications, storedChoice } from "../../net/push";
import { ownGames } from "../../shared/followed-games";
import type { Game } from "../../shared/game";
import { isSlow } from "../../shared/slow";
import { isInstalled } from "./install";

import { onWorkerMessage } from "./registration";
import type { NotificationData } from "./worker-messages";

/** Nothing tells a page of a move in a game that it does not follow. */
const POLL_MS = 300_000;

/** Null until the server has said. */
let waiting: Set<GameCode> | null = null;
let isAsking = false;
let isOutdated = false;

function show(count: number): void {
  if (!isSecondGuest()) navigator.setAppBadge?.(count).catch(() => {});
}

async function recount(): Promise<void> {
  isOutdated = isAsking;
  if (isAsking || !("setAppBadge" in navigator || storedChoice())) return;
  isAsking = true;
  const notifications = await shownNotifications();
  const answer =
    connection.online && !isSecondGuest()
      ? await connection.query({ type: "list_games", my_turn: true }, "games")
      : null;
  isAsking = false;
  if (isOutdated) return recount();
  if (answer?.type !== "games") return;
  waiting = new Set(answer.games.map(({ game }) => game));
  show(waiting.size);
  // "Your move" is no longer true of a game in which the player has moved on another device.
  for (const notification of notifications) {
    const game = (notification.data as NotificationData | null)?.turnIn;
    if (game && !waiting.has(game)) notification.close();
  }
}

/** A followed game tells of its own turns, which saves asking at every move. */
function followTurns(now: Game[], before: Game[]): void {
  for (const { room, state, me } of now) {
    if (before.some((game) => game.state === state)) continue;
    // As the server counts: the computer waits only on a slow clock.

    const waits =
      state.status === "playing" && state.turn === me && (!room.settings.computer || isSlow(room.settings));
    if (isAsking) isOutdated = true;
    if (!waiting || waiting.has(room.game) === waits) continue;
    if (waits) waiting.add(room.game);
    else waiting.delete(room.game);
    show(waiting.size);
  }
}

export function keepBadge(): void {
  connection.session.subscribe(({ status }, before) => {
    if (status === before.status) return;
    waiting = null;
    if (status === "online") recount();
    else if (status === "banned" || status === "closed") show(0);
  });
  connection.listen(({ type }) => type === "game_started" && recount());
  ownGames.subscribe(followTurns);
  onWorkerMessage(({ type }) => type === "pushed" && recount());
  onReturn(recount);
  if (isInstalled()) setInterval(recount, POLL_MS);
  recount();
}
