import type { JSX } from "preact";
import type { Board, Square } from "../net/messages";
import { columnOf, countDiscs, discAt, rowOf, SQUARES } from "./rules";
import { countsInWords } from "./words";

interface DiagramProps {
  board: Board;
  /** What the picture shows; by default, the disc counts. */
  label?: string;
  hints?: readonly Square[];
  last?: Square;
  flipped?: readonly Square[];
}

const LINES = [1, 2, 3, 4, 5, 6, 7].map((line) => `M${line * 10} 0v80M0 ${line * 10}h80`).join("");

function circle(square: Square, radius: number, kind: string): JSX.Element {
  return (
    <circle
      key={kind + square}
      class={kind}
      cx={columnOf(square) * 10 + 5}
      cy={rowOf(square) * 10 + 5}
      r={radius}
    />
  );
}

/** A still picture of a position, for lists and illustrations. */
export function Diagram({ board, label, hints = [], last, flipped = [] }: DiagramProps): JSX.Element {
  return (
    <svg
      class="diagram"
      viewBox="0 0 80 80"
      role="img"
      aria-label={label ?? countsInWords(countDiscs(board))}
    >
      <path d={LINES} />
      {SQUARES.map((square) => {
        const disc = discAt(board, square);
        return disc && circle(square, 4.1, disc);
      })}
      {hints.map((square) => circle(square, 1.5, "legal"))}
      {flipped.map((square) => circle(square, 2.2, "flipped"))}
      {last && circle(last, 1.2, "last")}
    </svg>
  );
}
