import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { t } from "../../i18n/t";
import { promoted, sharedPlies, squaresOf, type Tree, withComment, without } from "../../shared/study/tree";
import { confirm } from "../../ui/confirm";
import { isSame } from "./drafts";
import type { Analysis } from "./use-analysis";
import "./panels.lazy.css";

interface Node {
  path: string;
  /** The main move first. */
  next: Node[];
}

function nested({ lines }: Tree): Node {
  const root: Node = { path: "", next: [] };
  for (const line of lines) {
    let node = root;
    for (const square of squaresOf(line)) {
      const path = node.path + square;
      if (node.next.at(-1)?.path !== path) node.next.push({ path, next: [] });
      node = node.next.at(-1) as Node;
    }
  }
  return root;
}

/** The whole tree, and what changes it. */
export function VariationsPanel({ analysis }: { analysis: Analysis }): JSX.Element {
  const { subject, tree, path, go, edit, write, undo } = analysis;
  const root = useMemo(() => nested(tree), [tree.lines]);
  const box = useRef<HTMLDivElement>(null);
  // Not scrollIntoView: on a phone that would scroll the board out of sight.
  useLayoutEffect(() => {
    const current = box.current?.querySelector<HTMLElement>("[aria-current]");
    box.current?.scrollTo(0, (current?.offsetTop ?? 0) - box.current.clientHeight / 2);
  }, [path]);

  const comment = (at: string): JSX.Element | null =>
    tree.comments[at] ? (
      <bdi key={`${at} comment`} class="comment">
        {tree.comments[at]}
      </bdi>
    ) : null;

  function move({ path: at }: Node, isVariation = false): JSX.Element {
    const [number, square] = [at.length / 2, at.slice(-2)];
    return (
      <button
        key={at}
        type="button"
        class="ply"
        aria-label={isVariation ? t("tools.variation_move", { number, square }) : undefined}
        aria-current={at === path || undefined}
        tabIndex={at === (path || root.next[0]?.path) ? 0 : -1}
        onClick={() => go(at)}
      >
        <small>{number}</small> {square}
      </button>
    );
  }

  /** The main line after `from`, with each move's alternatives below it. */
  function lineAfter(from: Node): (JSX.Element | null)[] {
    const [main, ...others] = from.next;
    if (!main) return [];
    const branches = others.map((other) => (
      <div key={other.path} class="branch">
        {[move(other, true), comment(other.path), ...lineAfter(other)]}
      </div>
    ));
    return [move(main), comment(main.path), ...branches, ...lineAfter(main)];
  }

  // aria-disabled keeps the focus on a button that has just done its work.
  const action = (label: string, act: (() => void) | null | false): JSX.Element => (
    <button type="button" aria-disabled={!act} onClick={act || undefined}>
      {label}
    </button>
  );
  const original = path.slice(0, 2 * Math.max(...subject.tree.lines.map((line) => sharedPlies(line, path))));

  async function discard(): Promise<void> {
    const question = { title: t("tools.discard"), text: t("tools.discard_text"), action: t("tools.discard") };
    if (await confirm(question)) edit(subject.tree, original);
  }

  return (
    <section class="card panel" aria-label={t("analysis.tab.variations")}>
      <div ref={box} class="tree" data-repeats>
        {comment("")}
        {root.next.length > 0 ? lineAfter(root) : <p class="muted">{t("tools.no_moves")}</p>}
      </div>
      <div class="buttons">
        {action(
          t("tools.promote"),
          !tree.lines[0]?.startsWith(path) && (() => edit(promoted(tree, path), path)),
        )}
        {action(t("tools.delete"), path !== "" && (() => edit(without(tree, path), path.slice(0, -2))))}
        {action(t("tools.discard"), !isSame(tree, subject.tree) && discard)}
        {action(t("tools.undo"), undo)}
      </div>
      <label class="field">
        {path
          ? t("tools.comment_on", { number: path.length / 2, square: path.slice(-2) })
          : t("tools.comment_on_start")}
        <textarea
          rows={3}
          dir="auto"
          value={tree.comments[path] ?? ""}
          onInput={(event) => write(withComment(tree, path, event.currentTarget.value))}
        />
      </label>
      <small>{t("tools.keys")}</small>
    </section>
  );
}
