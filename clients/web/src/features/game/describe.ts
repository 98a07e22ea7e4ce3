// A game's situation in words, for the status line, the tab's title and screen readers.
import { opponent } from "../../board/rules";
import { colorName, countsInWords } from "../../board/words";
import { formatClock, msSince } from "../../lib/time";
import type { Color, OfferKind } from "../../net/messages";
import { reasonInWords, verdict } from "../../shared/words";
import type { Game } from "./game";

export const OFFER_KINDS: OfferKind[] = ["draw", "takeback", "rematch"];

export const OFFER_WORDS: Record<OfferKind, string> = {
  draw: "offers a draw",
  takeback: "asks to take back a move",
  rematch: "offers a rematch",
};

export const playerName = ({ room }: Game, color: Color): string =>
  room.players[color]?.name ?? colorName(color);

/** Whose turn it is, or how the game ended. */
export function headline({ state, me }: Game): string {
  if (state.result) return verdict(state.result, me);
  if (!state.turn) return "Game aborted";
  return state.turn === me ? "Your turn" : `${colorName(state.turn)}’s turn`;
}

/** A dot marks a tab that waits for its player. */
export function tabTitle(game: Game): string {
  const { room, state, me } = game;
  const offered = me && OFFER_KINDS.find((kind) => room.offers[kind] === opponent(me));
  if (me && state.turn === me) return `● ${headline(game)}`;
  return offered ? `● ${playerName(game, opponent(me))} ${OFFER_WORDS[offered]}` : headline(game);
}

export function situation(game: Game): string {
  const { result, discs } = game.state;
  return [headline(game), result && reasonInWords(result), countsInWords(discs)]
    .filter(Boolean)
    .map((part) => `${part}.`)
    .join(" ");
}

export function clocksInWords({ state: { clock }, stateAt }: Game): string {
  if (!clock) return "";
  const left = (color: Color): string =>
    formatClock(Math.max(0, clock[`${color}_ms`] - (clock.running === color ? msSince(stateAt) : 0)));
  return `Clocks: White ${left("white")}, Black ${left("black")}.`;
}
