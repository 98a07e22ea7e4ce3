import { opponent, START } from "../../board/rules";
import { navigate } from "../../lib/router";
import type { Color, Result } from "../../net/messages";
import { fragmentOf } from "../../shared/study/record-address";
import { turned, turnedBoard, withColorsSwapped } from "../../shared/study/symmetry";
import { bareTree, merged, type Tree } from "../../shared/study/tree";
import { draftOf, keepDraft } from "./drafts";
import { openCopy } from "./open-copy";
import type { Analysis } from "./use-analysis";

/** In a path, and in a comment's words that are nothing but squares. */
const turnedText = (text: string, way: number): string =>
  text.replace(/\b(?:[a-h][1-8])+\b/gi, (word) =>
    word.replace(/../g, (square) => {
      const image = turned(square.toLowerCase(), way);
      return square === square.toLowerCase() ? image : image.toUpperCase();
    }),
  );

const withSidesSwapped = ({ winner, reason, score }: Result): Result => ({
  reason,
  winner: winner && opponent(winner),
  score: { black: score.white, white: score.black },
});

/** Opens a copy of all that is on the board, turned that way and perhaps with the colours swapped. */
export function openTurned({ subject, tree, line, ply }: Analysis, way: number, swaps: boolean): void {
  const turn = (text: string): string => turnedText(text, way);
  const side = (color: Color): Color => (swaps ? opponent(color) : color);
  const image: Tree = {
    lines: tree.lines.map(turn),
    comments: Object.fromEntries(
      Object.entries(tree.comments).map(([path, text]) => [turn(path), turn(text)]),
    ),
  };
  const upright = turnedBoard(subject.position?.slice(0, 64) ?? START, way);
  const board = swaps ? withColorsSwapped(upright) : upright;
  const first = side(subject.first);
  const position = board === START ? null : `${board} ${first === "black" ? "X" : "O"}`;
  const place = `line=${turn(line)}&move=${ply}&tab=board`;
  const moves = turn(subject.moves);
  if (!moves) {
    openCopy({ first, position }, image, place);
    return;
  }
  const { result, opening_plies, record } = subject;
  const names = { black: subject.names[side("black")], white: subject.names[side("white")] };
  const key = fragmentOf({
    ...{ ...record, ...names, first, position, moves, opening_plies },
    result: result && swaps ? withSidesSwapped(result) : result,
  });
  const original = { key, tree: bareTree(moves), first, position, names };
  navigate(`/replay?${place}#${key}`);
  keepDraft(original, merged(original.tree, image, draftOf(original)));
}
