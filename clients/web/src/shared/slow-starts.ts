// A slow game can wait, so its start takes nobody away from a page. Only who has just agreed to it goes there.

import { opponent } from "../board/rules";
import { t } from "../i18n/t";
import { connection, type Refusal } from "../net/connection";
import type { ClientMessage, GameCode, PlayerId } from "../net/messages";
import { showToast } from "../ui/notices";
import { playSound } from "../ui/sound";
import { gameOnScreen } from "./followed-games";
import { type Game, opponentName } from "./game";

/** The games of a round robin start together, and are one piece of news. */
const GATHER_MS = 600;

let awaited: PlayerId | undefined;
const justStarted = new Set<GameCode>();
let untold: Game[] = [];
let timer = 0;

connection.listen((message) => {
  if (message.type === "welcome") awaited = undefined;
  else if (message.type === "game_started" && message.slow) justStarted.add(message.game);
});

/** Accepts that player's challenge or rematch. */
export async function agreeToSlowGame(message: ClientMessage, other?: PlayerId): Promise<Refusal | null> {
  awaited = other;
  const refusal = await connection.attempt(message);
  if (refusal) awaited = undefined;
  return refusal;
}

/** Whether this tab has just agreed to that game. It is true once. */
export function wasAgreedHere({ room, me }: Game): boolean {
  if (!me || !awaited || room.settings.tournament || room.players[opponent(me)]?.id !== awaited) return false;
  awaited = undefined;
  return true;
}

/** Says that the game has begun, unless that was before this connection. */
export function tellOfSlowStart(game: Game, wasWaiting: boolean): void {
  if (!justStarted.delete(game.room.game) && !wasWaiting) return;
  untold.push(game);
  clearTimeout(timer);
  timer = setTimeout(() => {
    const [first, ...others] = untold.filter(({ room }) => room.game !== gameOnScreen.value);
    untold = [];
    if (!first) return;
    const count = others.length + 1;
    showToast(count > 1 ? t("news.many_begun", { count }) : t("news.begun", { name: opponentName(first) }));
    playSound("notice");
  }, GATHER_MS);
}
