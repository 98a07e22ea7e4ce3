// The games that this tab follows: those that a page shows, and on every page the player's own. So leaving a
// game's page is not leaving the game.

import { useLayoutEffect, useMemo } from "preact/hooks";
import { opponent } from "../board/rules";
import { Store } from "../lib/store";
import { connection } from "../net/connection";
import type { GameCode, ServerMessage } from "../net/messages";
import type { Game } from "./game";
import { GameClient } from "./game-client";
import { isSlow } from "./slow";

/** Of the unfinished games that `welcome` lists, newest first. */
const MOST_AT_FIRST = 24;

interface Followed {
  client: GameClient;
  /** How many components show it. */
  holders: number;
  stop: () => void;
}

const followed = new Map<GameCode, Followed>();

/** The followed games in which the player has a seat. */
export const ownGames = new Store<Game[]>([]);

/** The game whose own page is open. */
export const gameOnScreen = new Store<GameCode | null>(null);

/** The player's game that ended last. It is still followed, so that a rematch can be offered. */
let lastEnded: GameCode | null = null;

/** That game, if it ended on another page and has not been looked at. */
export const missedEnding = new Store<GameCode | null>(null);

function tellVisibility(): void {
  for (const [code, { client }] of followed)
    client.setVisible(code === gameOnScreen.value && !document.hidden);
}

gameOnScreen.subscribe(tellVisibility);
document.addEventListener("visibilitychange", () => {
  if (connection.online) connection.ask({ type: "focus", visible: !document.hidden });
  tellVisibility();
});

gameOnScreen.subscribe((code) => code === missedEnding.value && missedEnding.set(null));

ownGames.subscribe((now, before) => {
  for (const { room, state } of now) {
    if (state.turn || !before.some((game) => game.room.game === room.game && game.state.turn)) continue;
    lastEnded = room.game;
    missedEnding.set(room.game === gameOnScreen.value ? null : room.game);
  }
});

/** Whether minutes count in it, or the opponent is there to play. */
export function isLive({ room, state, me }: Game): boolean {
  if (!me || state.status !== "playing" || isSlow(room.settings)) return false;
  const hasCompany = !room.settings.computer && room.players[opponent(me)]?.connected;
  return Boolean(state.clock?.running || room.paused || room.first_move || hasCompany);
}

/** A game that has ended is kept while a rematch is on offer, since leaving would withdraw one's own. */
function isWorthFollowing({ code, view }: GameClient): boolean {
  const { game, refusal } = view.value;
  if (!connection.seats.has(code) || refusal?.code === "no_such_game") return false;
  if (!game) return true;
  const { room, state } = game;
  if (state.status === "playing") return !room.settings.computer || state.clock !== null;
  return state.status === "waiting" || room.offers.rematch !== null || code === lastEnded;
}

function update(): void {
  const games = [...followed.values()].flatMap(({ client }) => client.view.value.game ?? []);
  ownGames.set(games.filter(({ me, room }) => me && connection.seats.has(room.game)));
  for (const [code, { client, holders, stop }] of followed) {
    if (holders > 0 || isWorthFollowing(client)) continue;
    followed.delete(code);
    stop();
  }
}

function follow(code: GameCode): Followed {
  const known = followed.get(code);
  if (known) return known;
  const client = new GameClient(code);
  client.view.subscribe(update);
  const entry = { client, holders: 0, stop: client.follow() };
  followed.set(code, entry);
  return entry;
}

/** Follows a game for as long as the component shows it. */
export function useGameClient(code: GameCode): GameClient {
  // It is held from the first render on, or the page that is leaving could end it in between.
  const entry = useMemo(() => {
    const held = follow(code);
    held.holders++;
    return held;
  }, [code]);
  useLayoutEffect(
    () => () => {
      entry.holders--;
      queueMicrotask(update);
    },
    [entry],
  );
  return entry.client;
}

/** Many slow games can start at once, and be newer than one in which minutes count. */
async function followOlderLiveGames(): Promise<void> {
  const list = await connection.query({ type: "list_games", limit: 100 }, "games");
  for (const { game, status, settings } of list.type === "games" ? list.games : [])
    if (status === "playing" && settings.clock && !isSlow(settings)) follow(game);
}

function onMessage(message: ServerMessage): void {
  if (message.type === "welcome") {
    update();
    for (const code of message.games.slice(0, MOST_AT_FIRST)) follow(code);
    if (message.games.length > MOST_AT_FIRST) followOlderLiveGames();
    if (!document.hidden) connection.ask({ type: "focus", visible: true });
  } else if (message.type === "game_started") {
    follow(message.game);
  }
}

connection.listen(onMessage);
