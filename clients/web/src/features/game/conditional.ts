// Conditional moves: the lines that the server answers with while the player is away.
import type { Position } from "../../board/rules";
import { formatList } from "../../i18n/format";
import { t } from "../../i18n/t";
import { connection, type Refusal } from "../../net/connection";
import type { Game } from "../../shared/game";
import { movesOf, positionsAfter } from "./trial";

export const MOST_LINES = 30;
export const MOST_MOVES = 30;

/** Replaces all the player's lines. The version keeps them from a game that has moved on. */
export const sendLines = ({ state: { game, version } }: Game, lines: string[]): Promise<Refusal | null> =>
  connection.attempt({ type: "conditional_moves", game, version, lines });

/** Whether `line` has another answer than `tried` in one of its positions. */
export function contradicts({ me }: Game, tried: Position[], line: string): boolean {
  const fork = tried.findIndex((_, ply) => !line.startsWith(movesOf(tried.slice(0, ply + 1))));
  return fork >= 0 && line.length > 2 * fork && tried[fork]?.last?.color === me;
}

/** "If c4, then e3. If f4, then c5." After a pass, a side has several moves in a row. */
export function stepsInWords({ positions, me }: Game, line: string): string[] {
  const steps: { theirs: string[]; own: string[] }[] = [];
  for (const { last } of positionsAfter(positions.at(-1) as Position, line)) {
    const isOwn = last?.color === me;
    if (!isOwn && steps.at(-1)?.own.length !== 0) steps.push({ theirs: [], own: [] });
    if (last) steps.at(-1)?.[isOwn ? "own" : "theirs"].push(last.square);
  }
  return steps.map(({ theirs, own }) =>
    t("play.if_then", { theirs: formatList(theirs), own: formatList(own) }),
  );
}
