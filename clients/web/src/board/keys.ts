import type { Square } from "../net/messages";
import { COLUMNS, columnOf, rowOf, SQUARES, squareAt } from "./rules";

/** Where `key` takes the keyboard's cursor from `from`; null for a key that is not the board's. */
export function moveCursor(from: Square, key: string, hints: readonly Square[]): Square | null {
  const column = columnOf(from);
  const row = rowOf(from);
  const to = (toColumn: number, toRow: number): Square => squareAt(toColumn, toRow) ?? from;
  const hinted = SQUARES.filter((square) => hints.includes(square));
  const ahead = (square: Square): number => SQUARES.indexOf(square) - SQUARES.indexOf(from);

  if (/^[a-h]$/i.test(key)) return to(COLUMNS.indexOf(key.toLowerCase()), row);
  if (/^[1-8]$/.test(key)) return to(column, Number(key) - 1);
  switch (key) {
    case "ArrowLeft":
      return to(column - 1, row);
    case "ArrowRight":
      return to(column + 1, row);
    case "ArrowUp":
      return to(column, row - 1);
    case "ArrowDown":
      return to(column, row + 1);
    case "Home":
      return to(0, row);
    case "End":
      return to(7, row);
    case "n":
      return hinted.find((square) => ahead(square) > 0) ?? hinted[0] ?? from;
    case "p":
      return hinted.filter((square) => ahead(square) < 0).at(-1) ?? hinted.at(-1) ?? from;
    default:
      return null;
  }
}
