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

/** Joins two trees that have both grown from `base`. It drops nothing but what `mine` has deleted. */
export function merged(base: Tree, mine: Tree, theirs: Tree): Tree {
  let tree = theirs.lines.filter((line) => !base.lines.includes(line)).reduce(withLine, mine);
  for (const [path, text] of Object.entries(theirs.comments)) {
    const own = mine.comments[path];
    if (text === base.comments[path] || text === own) continue;
    const isEdited = own && own !== base.comments[path];
    tree = withComment(withLine(tree, path), path, isEdited ? `${own}\n${text}` : text);
  }
  return tree;
}

export function treeOf({ moves, variations, comments }: RecordDocument): Tree {
  return { lines: variations[0]?.startsWith(moves) ? variations : [moves, ...variations], comments };
}
