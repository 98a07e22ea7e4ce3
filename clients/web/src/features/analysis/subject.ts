// What is on the analysis board: a game, a study, or only a start.
import type { RecordDocument, Result, StudySummary } from "../../net/messages";
import type { Addressable } from "../../shared/study/record-address";
import { type Tree, treeOf } from "../../shared/study/tree";
import type { ReviewedGame } from "./reviewed-game";

/** Its `moves` are those that were played, so only a game has any. */
export interface Subject extends ReviewedGame {
  /** Under which the browser keeps the changes to it. */
  key: string;
  /** As it came. */
  tree: Tree;
  record?: RecordDocument;
  study?: StudySummary;
}

export function subjectOf(record: RecordDocument, key: string): Subject {
  const { first, position, moves, opening_plies, black, white } = record;
  const result = record.result as Result | null;
  return {
    key,
    record,
    tree: treeOf(record),
    first,
    position,
    moves,
    opening_plies,
    result,
    names: { black, white },
    me: null,
  };
}

/** The subject with that tree. The result and the clocks hold only while its main line is still the game. */
export function recordOf(subject: Subject, { lines, comments }: Tree): Addressable {
  const { record, names, first, position } = subject;
  const { moves, result, opening_plies } = record ?? subject;
  const main = lines[0] ?? "";
  const isGame = result ? main.startsWith(moves) : main === moves;
  const { event, round, site, date, utc_time, ratings, clock, time_left_ms, move_values } = record ?? {};
  return {
    ...{
      ...names,
      event,
      round,
      site,
      date,
      utc_time,
      ratings,
      clock,
      first,
      position,
      variations: lines,
      comments,
    },
    ...(isGame ? { moves, result, opening_plies, time_left_ms, move_values } : { moves: main }),
  };
}
