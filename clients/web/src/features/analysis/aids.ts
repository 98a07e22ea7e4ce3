// What can be drawn on a position to help read it.
import type { Mark } from "../../board/board";
import {
  columnOf,
  discAt,
  legalMoves,
  opponent,
  type Position,
  play,
  rowOf,
  SQUARES,
  squareAt,
} from "../../board/rules";
import { t } from "../../i18n/t";
import type { Board, Color, Counts, Square } from "../../net/messages";
import "./aids.lazy.css";

interface Aid {
  marks: Mark[];
  summary: string;
}

const AXES = [
  [1, 0],
  [0, 1],
  [1, 1],
  [1, -1],
] as const;

const beside = (square: Square, across: number, down: number): Square | null =>
  squareAt(columnOf(square) + across, rowOf(square) + down);

const counted = (count: (color: Color) => number): Counts => ({
  black: count("black"),
  white: count("white"),
});

function mobility({ board, turn }: Position): Aid {
  const marks = turn
    ? legalMoves(board, turn).map((square) => {
        const count = legalMoves(play(board, turn, square).board, opponent(turn)).length;
        return { square, kind: "replies", text: count, label: t("tools.replies", { count }) };
      })
    : [];
  return {
    marks,
    summary: t(
      "tools.moves_each",
      counted((color) => legalMoves(board, color).length),
    ),
  };
}

function isFull(board: Board, from: Square | null, across: number, down: number): boolean {
  return !from || (discAt(board, from) !== null && isFull(board, beside(from, across, down), across, down));
}

/** Along each axis a disc is safe if the line is full, or if it leans on the edge or on a stable disc of its own. */
function stability({ board }: Position): Aid {
  const stable = new Set<Square>();
  const isSafe = (square: Square, [across, down]: readonly [number, number]): boolean =>
    (isFull(board, square, across, down) && isFull(board, square, -across, -down)) ||
    [beside(square, across, down), beside(square, -across, -down)].some(
      (next) => !next || (stable.has(next) && discAt(board, next) === discAt(board, square)),
    );
  for (let known = -1; known < stable.size; ) {
    known = stable.size;
    for (const square of SQUARES)
      if (discAt(board, square) && AXES.every((axis) => isSafe(square, axis))) stable.add(square);
  }
  const squares = [...stable];
  return {
    marks: squares.map((square) => ({ square, kind: "stable", label: t("tools.stable_disc") })),
    summary: t(
      "tools.stable_each",
      counted((color) => squares.filter((square) => discAt(board, square) === color).length),
    ),
  };
}

/** Empty squares that touch, also at a corner, are one region. */
function parity({ board }: Position): Aid {
  const empty = new Set(SQUARES.filter((square) => !discAt(board, square)));
  const marks: Mark[] = [];
  const regions = { odd: 0, even: 0 };
  for (const seed of empty) {
    const region = [seed];
    empty.delete(seed);
    for (const square of region)
      for (const [across, down] of AXES)
        for (const next of [beside(square, across, down), beside(square, -across, -down)])
          if (next && empty.delete(next)) region.push(next);
    const kind = region.length % 2 ? "odd" : "even";
    regions[kind]++;
    const label = t(`tools.region.${kind}`, { count: region.length });
    for (const square of region) marks.push({ square, kind: `region ${kind}`, label });
  }
  return { marks, summary: t("tools.regions", regions) };
}

export const AIDS = { mobility, stability, parity };
