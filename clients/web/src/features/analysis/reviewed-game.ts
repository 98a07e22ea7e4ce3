import { shownName } from "../../i18n/names";
import type { Color, GameCode, Result, ReviewMessage, Turn } from "../../net/messages";
import type { Game } from "../../shared/game";

/** A game to study: one that was played here, or an imported one. */
export interface ReviewedGame {
  game?: GameCode;
  first: Color;
  position: string | null;
  moves: string;
  opening_plies: number;
  result: Result | null;
  names: Record<Color, string | null>;
  /** The viewer's colour, if they played. */
  me: Color | null;
}

export function reviewedGameOf({ room: { game, settings, players }, state, me }: Game): ReviewedGame {
  const names = {
    black: players.black && shownName(players.black),
    white: players.white && shownName(players.white),
  };
  return { ...settings, game, moves: state.moves, result: state.result, names, me };
}

/** With more empty squares than this, an endgame is too hard to be a puzzle. */
export const PUZZLE_EMPTIES = 20;

/** The number of the first move that can be a puzzle. */
function firstOfEndgame({ position }: ReviewedGame): number {
  return (position ? position.split("-").length - 1 : 60) - PUZZLE_EMPTIES + 1;
}

/**
 * The moves that threw a win or a draw away for certain: the viewer's own, or else both sides'. Null until the review
 * has come that far.
 */
export function puzzlesOf(
  reviewed: ReviewedGame,
  { turns, complete }: Pick<ReviewMessage, "turns" | "complete">,
): Turn[] | null {
  const first = firstOfEndgame(reviewed);
  if (!complete && (turns[0]?.ply ?? Infinity) > first) return null;
  return turns.filter(
    ({ ply, exact, score, lost, color }) =>
      ply >= first &&
      exact &&
      Math.sign(score - lost) < Math.sign(score) &&
      (!reviewed.me || color === reviewed.me),
  );
}
