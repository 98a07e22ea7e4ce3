import { shownName } from "../../i18n/names";
import type { Color, GameCode, Result, Turn } from "../../net/messages";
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

/** The moves that threw a win or a draw away for certain: the viewer's own, or else both sides'. */
export const puzzlesOf = ({ me }: ReviewedGame, turns: readonly Turn[]): Turn[] =>
  turns.filter(
    ({ exact, score, lost, color }) =>
      exact && Math.sign(score - lost) < Math.sign(score) && (!me || color === me),
  );
