// A tree of variations. A path is the moves that lead to a position, such as "f5d6".
import type { RecordDocument, Square } from "../../net/messages";

export interface Tree {
  /** The path of each leaf, depth first, so the main line comes first. Never empty. */
  lines: string[];
  /** By path. */
  comments: Record<string, string>;
}

export const bareTree = (moves: string): Tree => ({ lines: [moves], comments: {} });

export const squaresOf = (path: string): Square[] => path.match(/../g) ?? [];

/** How many moves two paths have in common. */
export function sharedPlies(a: string, b: string): number {
  let size = 0;
  while (size < a.length && a[size] === b[size]) size++;
  return size >> 1;
}

/** The moves that follow `path`, the main one first. */
export const movesAfter = ({ lines }: Tree, path: string): Square[] => [
  ...new Set(
    lines.flatMap((line) =>
      line !== path && line.startsWith(path) ? line.slice(path.length, path.length + 2) : [],
    ),
  ),
];

/** `path`, and the main line from there on. */
export const lineThrough = ({ lines }: Tree, path: string): string =>
  lines.find((line) => line.startsWith(path)) ?? path;

/** The same tree if it has that path already. */
export function withLine(tree: Tree, path: string): Tree {
  if (tree.lines.some((line) => line.startsWith(path))) return tree;
  const shared = tree.lines.map((line) => sharedPlies(line, path));
  const nearest = shared.lastIndexOf(Math.max(...shared));
  const lines = [...tree.lines];
  if (path.startsWith(lines[nearest] as string)) lines[nearest] = path;
  else lines.splice(nearest + 1, 0, path);
  return { ...tree, lines };
}

/** With `path` as the start of the main line. */
export const promoted = (tree: Tree, path: string): Tree => ({
  ...tree,
  lines: [...tree.lines].sort((a, b) => sharedPlies(b, path) - sharedPlies(a, path)),
});

/** Without the last move of `path` and all that follows it. */
export function without({ lines, comments }: Tree, path: string): Tree {
  const before = path.slice(0, -2);
  const isOnly = movesAfter({ lines, comments }, before).length === 1;
  return {
    lines: [...new Set(lines.flatMap((line) => (line.startsWith(path) ? (isOnly ? before : []) : line)))],
    comments: Object.fromEntries(Object.entries(comments).filter(([at]) => !at.startsWith(path))),
  };
}

export function withComment(tree: Tree, path: string, text: string): Tree {
  const { [path]: _old, ...others } = tree.comments;
  return { ...tree, comments: text ? { ...others, [path]: text } : others };
}

export const isAnnotated = ({ lines, comments }: Tree): boolean =>
  lines.length > 1 || Object.keys(comments).length > 0;

const pathsIn = ({ lines }: Tree): Set<string> =>
  new Set(lines.flatMap((line) => squaresOf(line).map((_, ply) => line.slice(0, 2 * ply + 2))));

/**
 * Both sets of changes to `base`, with the lines in the order of `first`. What one has added or written stays, also
 * where the other has deleted the move before it.
 */
export function merged(base: Tree, first: Tree, second: Tree): Tree {
  const [before, ...sides] = [base, first, second].map(pathsIn);
  const isDeleted = (path: string): boolean =>
    Boolean(before?.has(path)) && sides.some((side) => !side.has(path));
  const rest = (path: string): string => (isDeleted(path) ? rest(path.slice(0, -2)) : path);
  let tree = [...first.lines, ...second.lines].map(rest).reduce(withLine, bareTree(""));
  for (const path of Object.keys({ ...first.comments, ...second.comments })) {
    const old = base.comments[path];
    const written = new Set([first.comments[path], second.comments[path]].filter((text) => text !== old));
    const text = written.size > 0 ? [...written].filter(Boolean).join("\n") : old;
    if (text) tree = withComment(withLine(tree, path), path, text);
  }
  return tree;
}

export function treeOf({ moves, variations, comments }: RecordDocument): Tree {
  return { lines: variations[0]?.startsWith(moves) ? variations : [moves, ...variations], comments };
}
