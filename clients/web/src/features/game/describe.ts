// A game's situation in words, for the status line, the tab's title and screen readers.
import { colorName, countsInWords } from "../../board/words";
import { formatClock, msSince } from "../../lib/time";
import type { Color } from "../../net/messages";
import { type Game, offerTo, opponentName, playerName } from "../../shared/game";
import { OFFER_WORDS, reasonInWords, verdict } from "../../shared/words";

/** Whose turn it is, or how the game ended. */
export function headline({ state, me }: Game): string {
  if (state.result) return verdict(state.result, me);
  if (!state.turn) return "Game aborted";
  return state.turn === me ? "Your turn" : `${colorName(state.turn)}’s turn`;
}

/** Why an aborted game has no result. */
export function abortInWords(game: Game): string {
  const { room, me } = game;
  const by = room.aborted_by;
  const wasJoined = room.players.black && room.players.white;
  if (by)
    return `${by === me ? "You" : playerName(game, by)} ${wasJoined ? "aborted it" : "cancelled the invitation"}.`;
  if (!wasJoined) return "The invitation has expired.";
  return room.settings.tournament
    ? "Nobody began in time, or the director ended it."
    : "It was not played in time.";
}

/** A dot marks a tab that waits for its player. */
export function tabTitle(game: Game): string {
  const { state, me } = game;
  const offered = offerTo(game);
  if (me && state.turn === me) return `● ${headline(game)}`;
  return offered ? `● ${opponentName(game)} ${OFFER_WORDS[offered]}` : headline(game);
}

export function situation(game: Game): string {
  const { result, discs, status } = game.state;
  return [
    headline(game),
    result && reasonInWords(result),
    status === "aborted" && abortInWords(game).slice(0, -1),
    countsInWords(discs),
  ]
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
