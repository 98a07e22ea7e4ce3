import { countDiscs, legalMoves, type Position, replay, START } from "../../board/rules";
import type { Color, Counts, Pairing, TournamentMessage } from "../../net/messages";

export interface RealBoardProps {
  state: TournamentMessage;
  round: number;
  pairing: Pairing;
}

/** A real board's first move tells who began. */
export const firstOf = (moves: string): Color =>
  legalMoves(START, "white").includes(moves.slice(0, 2)) ? "white" : "black";

export const positionsOf = (moves: string): Position[] =>
  replay({ first: firstOf(moves), position: null }, moves);

/** With the empty squares to the winner. */
export function officialScore({ board }: Position): Counts {
  const { black, white } = countDiscs(board);
  const own = black === white ? 32 : black > white ? 64 - white : black;
  return { black: own, white: 64 - own };
}
