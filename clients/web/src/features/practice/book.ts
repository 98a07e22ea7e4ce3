// What a drill expects.
import { legalMoves, type Position, play, replay } from "../../board/rules";
import type { Color, RecordDocument, Square } from "../../net/messages";
import { canonical } from "../../shared/study/symmetry";
import { movesAfter, treeOf } from "../../shared/study/tree";

export interface Book {
  first: Color;
  position: string | null;
  /** The moves that stay in it after those of `path`, which lead to `position`; the main one first. */
  movesAfter(path: string, position: Position): Square[];
  /** Each that is to be learnt. An opening has one, which can be played in several orientations. */
  lines: string[];
  comments: Record<string, string>;
}

/** Any of the four first moves begins it. */
export function openingBook(moves: string, first: Color): Book {
  const steps = replay({ first: "black", position: null }, moves).map(canonical);
  return {
    ...{ first, position: null, lines: [moves], comments: {} },
    movesAfter(path, { board, turn }) {
      const next = steps[path.length / 2 + 1];
      const fitting = turn
        ? legalMoves(board, turn).filter((square) => canonical(play(board, turn, square)) === next)
        : [];
      // The one that books print comes first: f5, or its mirror image.
      return fitting.sort((a, b) => Number(b.endsWith("5")) - Number(a.endsWith("5")));
    },
  };
}

export function studyBook(record: RecordDocument): Book {
  const tree = treeOf(record);
  return {
    ...tree,
    first: record.first,
    position: record.position,
    movesAfter: (path) => movesAfter(tree, path),
  };
}
