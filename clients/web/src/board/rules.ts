// Othello's rules, for display only: showing a tap before the server confirms it, and stepping through a
// game. The server decides everything.
import type { Board, Color, Counts, Settings, Square } from "../net/messages";

export const START: Board = `${"-".repeat(27)}OX------XO${"-".repeat(27)}`;
export const COLUMNS = "abcdefgh";

const MARK: Record<Color, string> = { black: "X", white: "O" };
const DIRECTIONS = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [across, down] as const));

export const opponent = (color: Color): Color => (color === "white" ? "black" : "white");
export const columnOf = (square: Square): number => COLUMNS.indexOf(square.charAt(0));
export const rowOf = (square: Square): number => Number(square.charAt(1)) - 1;

/** Null off the board. */
export const squareAt = (column: number, row: number): Square | null =>
  column >= 0 && column < 8 && row >= 0 && row < 8 ? `${COLUMNS[column]}${row + 1}` : null;

/** a1 to h8, row by row, like a board's marks. */
export const SQUARES: Square[] = [..."12345678"].flatMap((row) => [...COLUMNS].map((column) => column + row));

export function discAt(board: Board, square: Square): Color | null {
  const mark = board[rowOf(square) * 8 + columnOf(square)];
  return mark === MARK.black ? "black" : mark === MARK.white ? "white" : null;
}

export function countDiscs(board: Board): Counts {
  const count = (color: Color): number => board.split(MARK[color]).length - 1;
  return { black: count("black"), white: count("white") };
}

/** Empty when the move is not legal. */
export function flips(board: Board, color: Color, square: Square): Square[] {
  if (discAt(board, square)) return [];
  return DIRECTIONS.flatMap(([across, down]) => {
    const run: Square[] = [];
    for (let step = 1; ; step++) {
      const next = squareAt(columnOf(square) + across * step, rowOf(square) + down * step);
      const disc = next && discAt(board, next);
      if (!next || !disc) return [];
      if (disc === color) return run;
      run.push(next);
    }
  });
}

export const legalMoves = (board: Board, color: Color): Square[] =>
  SQUARES.filter((square) => flips(board, color, square).length > 0);

export interface Move {
  color: Color;
  square: Square;
  flipped: Square[];
}

/** The game after some ply: how it got there, and who is next once any pass is made. */
export interface Position {
  board: Board;
  last: Move | null;
  passed: Color | null;
  turn: Color | null;
}

function settle(board: Board, due: Color, last: Move | null): Position {
  const canMove = (color: Color): boolean => SQUARES.some((square) => flips(board, color, square).length > 0);
  if (canMove(due)) return { board, last, passed: null, turn: due };
  if (canMove(opponent(due))) return { board, last, passed: due, turn: opponent(due) };
  return { board, last, passed: null, turn: null };
}

export function play(board: Board, color: Color, square: Square): Position {
  const flipped = flips(board, color, square);
  const marks = SQUARES.map((each, index) =>
    each === square || flipped.includes(each) ? MARK[color] : board[index],
  );
  return settle(marks.join(""), opponent(color), { color, square, flipped });
}

/** The position in the protocol's format; null if nobody can move. */
export const positionText = ({ board, turn }: Position): string | null => turn && `${board} ${MARK[turn]}`;

export const standardStart = (first: Color): string => `${START} ${MARK[first]}`;

/** Every position of a game, indexed by ply. */
export function replay(settings: Pick<Settings, "first" | "position">, moves: string): Position[] {
  let position = settle(settings.position?.slice(0, 64) ?? START, settings.first, null);
  const positions = [position];
  for (const square of moves.match(/../g) ?? []) {
    if (!position.turn) break;
    position = play(position.board, position.turn, square);
    positions.push(position);
  }
  return positions;
}
