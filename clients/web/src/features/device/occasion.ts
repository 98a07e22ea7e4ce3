// Notices when notifications would be of use: the player has done something, and now waits for somebody else.
import { opponent } from "../../board/rules";
import { path } from "../../lib/router";
import { Store } from "../../lib/store";
import { connection } from "../../net/connection";
import type { GameCode, ServerMessage } from "../../net/messages";
import { gameOnScreen, ownGames } from "../../shared/followed-games";
import type { Game } from "../../shared/game";
import { isSlow } from "../../shared/slow";
import { ownGameOnScreen } from "./place";

/** The player's games before they did anything in this tab. */
export interface Before {
  seats: GameCode[];
  games: Game[];
}

/** What the player waits for on this page. */
export const occasion = new Store<"move" | "start" | null>(null);

const oldSeats = new Set<GameCode>();
const firstSeenAt = new Map<GameCode, number>();
/** The challenges that follow a `welcome` are old ones. */
let hasTapped = false;

function noteGames(games: Game[]): void {
  for (const { room, state } of games) if (!firstSeenAt.has(room.game)) firstSeenAt.set(room.game, state.ply);
}

function hasActedIn({ room, positions, me }: Game): boolean {
  const since = positions.slice((firstSeenAt.get(room.game) ?? Infinity) + 1);
  return !oldSeats.has(room.game) || since.some(({ last }) => last?.color === me);
}

function mayTakeLong({ room, state, me }: Game): boolean {
  const { clock, computer } = room.settings;
  if (!me || computer || state.turn === me) return false;
  if (state.status === "waiting") return isSlow(room.settings);
  return (
    state.status === "playing" && (clock ? isSlow(room.settings) : !room.players[opponent(me)]?.connected)
  );
}

function lookAtGame(): void {
  noteGames(ownGames.value);
  const game = ownGameOnScreen();
  if (!game) return;
  const { status } = game.state;
  // Once made, an offer stays while the game goes on, so that it does not vanish under a finger.
  const stands = occasion.value
    ? status === "waiting" || status === "playing"
    : hasActedIn(game) && mayTakeLong(game);
  const awaited = status === "waiting" ? "start" : "move";
  if (stands || occasion.value) occasion.set(stands ? awaited : null);
}

function onMessage(message: ServerMessage): void {
  if (message.type === "welcome") {
    for (const game of message.games) oldSeats.add(game);
    hasTapped = false;
  } else if (message.type === "challenge" && message.status === "open" && isSlow(message.terms)) {
    if (hasTapped && message.from.id === connection.session.value.player?.id) occasion.set("start");
  }
}

export function watchForOccasions(before: Before | null): void {
  for (const game of before?.seats ?? connection.seats) oldSeats.add(game);
  noteGames(before?.games ?? []);
  for (const type of ["click", "keydown"]) {
    addEventListener(
      type,
      () => {
        hasTapped = true;
      },
      true,
    );
  }
  connection.listen(onMessage);
  connection.session.subscribe(({ player }, was) => player?.id === was.player?.id || occasion.set(null));
  // Below a board it may have been out of sight, so it comes along to the home page.
  path.subscribe((now) => now === "/" || occasion.set(null));
  gameOnScreen.subscribe((game) => {
    if (game) occasion.set(null);
    lookAtGame();
  });
  ownGames.subscribe(lookAtGame);
  lookAtGame();
}
