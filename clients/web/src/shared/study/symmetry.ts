// The eight ways to turn and mirror a board.
import { columnOf, type Position, rowOf, SQUARES, squareAt } from "../../board/rules";
import type { Board, Square } from "../../net/messages";

export const MIRROR = 1;
export const UPSIDE_DOWN = 2;
/** About the diagonal a1–h8. It comes after the other two. */
export const TRANSPOSE = 4;

/** `way` is a sum of those three. */
export function turned(square: Square, way: number): Square {
  const column = way & MIRROR ? 7 - columnOf(square) : columnOf(square);
  const row = way & UPSIDE_DOWN ? 7 - rowOf(square) : rowOf(square);
  return (way & TRANSPOSE ? squareAt(row, column) : squareAt(column, row)) as Square;
}

const TARGETS = [0, 1, 2, 3, 4, 5, 6, 7].map((way) =>
  SQUARES.map((square) => SQUARES.indexOf(turned(square, way))),
);

export function turnedBoard(board: Board, way: number): Board {
  const marks: string[] = [];
  for (const [index, target] of (TARGETS[way] ?? []).entries()) marks[target] = board.charAt(index);
  return marks.join("");
}

export const withColorsSwapped = (board: Board): Board =>
  board.replace(/[XO]/g, (mark) => (mark === "X" ? "O" : "X"));

/** The same for a position however it is turned, and whichever colour is to move. */
export function canonical({ board, turn }: Position): string {
  const own = turn === "white" ? withColorsSwapped(board) : board;
  return TARGETS.map((_, way) => turnedBoard(own, way)).sort()[0] as string;
}
