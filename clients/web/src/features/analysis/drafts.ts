// The browser keeps what has been done on the analysis board, so that neither a reload nor a detour loses it.
import { useMemo } from "preact/hooks";
import { facts, t } from "../../i18n/t";
import { studyPath } from "../../lib/paths";
import { withParams } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import { Store, useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { type KeptBoard, keptBoards, noteKeptBoards } from "../../shared/study/kept-boards";
import { merged, squaresOf, type Tree, withLine } from "../../shared/study/tree";
import { showToast } from "../../ui/notices";
import type { Subject } from "./subject";

interface Draft extends Pick<Subject, "first" | "position"> {
  /** What it was made from. */
  base: Tree;
  /** Of a study. */
  revision?: number;
  tree: Tree;
}

const MOST_KEPT = 100;

const changes = new Store(0);
const noteChange = (): void => changes.set(changes.value + 1);
addEventListener("storage", noteChange);

export const isSame = (a: Tree, b: Tree): boolean => JSON.stringify(a) === JSON.stringify(b);

export type Original = Pick<Subject, "key" | "tree" | "first" | "position"> &
  Partial<Pick<Subject, "study" | "names">>;

export const storedDraft = (key: string): Draft | null => browserStorage.read<Draft>(`draft.${key}`);

/** Another tab has saved the study since this one opened it. */
const isNewer = (draft: Draft | null, { study }: Original): boolean =>
  (draft?.revision ?? 0) > (study?.revision ?? 0);

const whole = (old: Tree, { lines, comments }: Tree): Tree =>
  lines.reduce(withLine, { ...old, comments: { ...old.comments, ...comments } });

/** The original's tree with the changes that were made to it, or to another version of it. */
export function draftOf(original: Original): Tree {
  const draft = storedDraft(original.key);
  if (!draft) return original.tree;
  const { base, tree } = draft;
  if (isSame(base, original.tree) || isNewer(draft, original)) return tree;
  // A game's link has none of the variations of its file, and that deletes nothing.
  if (!original.study) return merged(base, tree, whole(base, original.tree));
  const [old = "", own = ""] = [base.lines[0], tree.lines[0]];
  const hasOwnMainLine = !own.startsWith(old) && !old.startsWith(own);
  return hasOwnMainLine ? merged(base, tree, original.tree) : merged(base, original.tree, tree);
}

export function useDraft(original: Original): Tree {
  return useMemo(() => draftOf(original), [original, useStore(changes)]);
}

function entryFor({ key, study, names }: Original, { lines: [main = ""] }: Tree): KeptBoard {
  return {
    key,
    path: study ? studyPath(key) : withParams({ line: null, move: null, tab: null, puzzle: null }),
    name: study?.name ?? facts(names?.black, names?.white),
    moves: squaresOf(main).slice(0, 8).join(" "),
    at: Date.now(),
    player: study && connection.session.value.player?.id,
  };
}

/** Null drops it. Call it at the address of its board. */
export function keepDraft(original: Original, tree: Tree | null): void {
  const { key, study, first, position } = original;
  const earlier = storedDraft(key);
  const { base, revision } =
    earlier && isNewer(earlier, original) ? earlier : { base: original.tree, revision: study?.revision };
  const draft = tree && !isSame(base, tree) ? { base, revision, tree, first, position } : null;
  const kept = keptBoards().filter((board) => board.key !== key);
  if (draft) kept.unshift(entryFor(original, draft.tree));
  for (const old of kept.splice(MOST_KEPT)) browserStorage.write(`draft.${old.key}`, null);
  noteKeptBoards(kept);
  if (!browserStorage.write(`draft.${key}`, draft) && draft) showToast(t("analysis.not_kept"));
  noteChange();
}
