import { navigate } from "../../lib/router";
import { bareTree, type Tree } from "../../shared/study/tree";
import { keepDraft } from "./drafts";
import type { Subject } from "./subject";

/** Opens a tree on an analysis board of its own. `place` has more parameters of its address. */
export function openCopy(
  { first, position }: Pick<Subject, "first" | "position">,
  tree: Tree,
  place: string,
): void {
  const copy = Date.now().toString(36);
  navigate(
    `/analysis?${position ? `position=${position.replace(" ", "")}` : `first=${first}`}&copy=${copy}&${place}`,
  );
  keepDraft({ key: `${position ?? first}${copy}`, tree: bareTree(""), first, position }, tree);
}
