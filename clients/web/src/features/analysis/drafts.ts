// The browser keeps what has been done on the analysis board, so that neither a reload nor a detour loses it.
import { useMemo } from "preact/hooks";
import { t } from "../../i18n/t";
import { browserStorage } from "../../lib/storage";
import { Store, useStore } from "../../lib/store";
import { merged, type Tree } from "../../shared/study/tree";
import { showToast } from "../../ui/notices";

interface Draft {
  /** What it was made from. */
  base: Tree;
  tree: Tree;
}

const MOST_KEPT = 100;

const changes = new Store(0);
const noteChange = (): void => changes.set(changes.value + 1);
addEventListener("storage", noteChange);

export const isSame = (a: Tree, b: Tree): boolean => JSON.stringify(a) === JSON.stringify(b);

/** `base` with the changes that were made to it, or to an earlier version of it. */
export function draftOf(key: string, base: Tree): Tree {
  const draft = browserStorage.read<Draft>(`draft.${key}`);
  if (!draft) return base;
  return isSame(draft.base, base) ? draft.tree : merged(draft.base, draft.tree, base);
}

export function useDraft(key: string, base: Tree): Tree {
  return useMemo(() => draftOf(key, base), [key, base, useStore(changes)]);
}

export function keepDraft(key: string, base: Tree, tree: Tree): void {
  const isChanged = !isSame(base, tree);
  const others = (browserStorage.read<string[]>("drafts") ?? []).filter((each) => each !== key);
  const kept = isChanged ? [key, ...others] : others;
  for (const old of kept.splice(MOST_KEPT)) browserStorage.write(`draft.${old}`, null);
  browserStorage.write("drafts", kept);
  if (!browserStorage.write(`draft.${key}`, isChanged ? { base, tree } : null) && isChanged)
    showToast(t("analysis.not_kept"));
  noteChange();
}
