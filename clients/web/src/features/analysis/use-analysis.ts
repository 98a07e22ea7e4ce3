import { useEffect, useMemo, useState } from "preact/hooks";
import { flips, type Position, replay } from "../../board/rules";
import { t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import type { Square } from "../../net/messages";
import { announceStep, type History } from "../../shared/game-view/history";
import { lineThrough, merged, movesAfter, squaresOf, type Tree, withLine } from "../../shared/study/tree";
import { showToast } from "../../ui/notices";
import { keepDraft, useDraft } from "./drafts";
import type { Subject } from "./subject";

/** A subject's tree, and the place in it that is shown. */
export interface Analysis extends History {
  subject: Subject;
  tree: Tree;
  /** The moves to the position that is `shown`, and the whole line that it is in. */
  path: string;
  line: string;
  /** Of the line. */
  positions: Position[];
  shown: Position;
  /** Shows the position after those moves, which must be legal, and adds what the tree lacks of them.
   * It stays in the present line if it can, unless another is named. */
  go(path: string, line?: string): void;
  /** To the move before or after this one among those that answer the same move. False if there is none. */
  switchVariation(by: 1 | -1): boolean;
  write(tree: Tree): void;
  /** The same for a change that can be undone. It then shows `path`. */
  edit(tree: Tree, path: string): void;
  undo: (() => void) | null;
}

/** As much of `moves` as can be played. */
function legalPart(subject: Subject, moves: string): string {
  const squares = squaresOf(moves.toLowerCase().match(/^([a-h][1-8])*/)?.[0] ?? "");
  const positions = replay(subject, squares.join(""));
  const isLegal = (square: Square, ply: number): boolean => {
    const { board, turn } = positions[ply] ?? {};
    return Boolean(board && turn && flips(board, turn, square).length > 0);
  };
  const illegal = squares.findIndex((square, ply) => !isLegal(square, ply));
  return squares.slice(0, illegal < 0 ? undefined : illegal).join("");
}

/** The address holds the `line`, unless that is the game, and the `move`, unless that is its last. */
export function useAnalysis(subject: Subject): Analysis {
  const draft = useDraft(subject);
  const asked = useParam("line") ?? subject.moves;
  const wanted = useMemo(() => legalPart(subject, asked), [asked]);
  const tree = useMemo(() => withLine(draft, wanted), [draft, wanted]);
  const line = lineThrough(tree, wanted);
  const positions = useMemo(() => replay(subject, line), [line]);
  const chosen = Number.parseInt(useParam("move") ?? "", 10);
  const ply = chosen >= 0 ? Math.min(chosen, positions.length - 1) : wanted.length / 2;
  const path = line.slice(0, 2 * ply);
  const [earlier, setEarlier] = useState<{ before: Tree; after: Tree; path: string }[]>([]);
  useEffect(() => {
    if (wanted.length < asked.length) showToast(t("analysis.bad_line", { number: wanted.length / 2 + 1 }));
  }, [asked]);

  function write(next: Tree): void {
    if (next !== draft) keepDraft(subject, next);
  }
  function arrive(next: Tree, at: string, within = line): void {
    const whole = lineThrough(next, within.startsWith(at) && withLine(next, within) === next ? within : at);
    write(next);
    setParams({ line: whole === subject.moves ? null : whole, move: at === whole ? null : at.length / 2 });
    if (at !== path) announceStep(whole === line ? positions : replay(subject, whole), at.length / 2);
  }
  const go = (to: string, within?: string): void => arrive(withLine(tree, within ?? to), to, within);
  const show = (to: number): void => go(line.slice(0, 2 * Math.max(to, 0)));
  const last = earlier.at(-1);

  return {
    ...{ subject, tree, path, line, positions, ply, go, show, write },
    shown: positions[ply] as Position,
    past: null,
    back: ply > 0 ? () => show(ply - 1) : null,
    switchVariation(by) {
      const before = path.slice(0, -2);
      const moves = ply > 0 ? movesAfter(tree, before) : [];
      if (moves.length < 2) return false;
      go(before + moves.at((moves.indexOf(path.slice(-2)) + by) % moves.length));
      return true;
    },
    edit(next, at) {
      setEarlier([...earlier, { before: tree, after: next, path }]);
      arrive(next, at);
    },
    undo: last
      ? () => {
          setEarlier(earlier.slice(0, -1));
          // What has been added since then stays.
          arrive(merged(last.after, last.before, tree), last.path);
        }
      : null,
  };
}
