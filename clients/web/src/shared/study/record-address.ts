// A game as a URL fragment, so that its address can be passed on: `f5d6c3&black=Ann&result=64-0`.
import { replay, standardStart } from "../../board/rules";
import { decodeUrlPart } from "../../lib/router";
import type { ListedGame, RecordDocument } from "../../net/messages";

const TEXTS = ["black", "white", "event", "round", "site", "date"] as const;

export type Addressable = Pick<RecordDocument, "first" | "position" | "moves"> & Partial<RecordDocument>;

/** It has no space, which breaks links. */
export function fragmentOf(record: Addressable): string {
  const { position, first, moves, result, opening_plies } = record;
  const facts = new URLSearchParams(TEXTS.flatMap((name) => (record[name] ? [[name, record[name]]] : [])));
  if (opening_plies) facts.set("opening", `${opening_plies}`);
  // The board tells how a game ended, unless something else ended it.
  if (result && (result.reason === "timeout" || result.reason === "adjudication" || goesOn(record))) {
    facts.set("result", `${result.score.black}-${result.score.white}`);
    facts.set("reason", result.reason);
  }
  const start = position || !moves ? `${(position ?? standardStart(first)).replace(" ", "")};` : "";
  return [start + moves, facts.toString()].filter(Boolean).join("&");
}

const goesOn = (record: Addressable): boolean =>
  (record.turn === undefined ? replay(record, record.moves).at(-1) : record)?.turn !== null;

/** Where a game of the library is opened, after that many of its moves. */
export const listedGamePath = (game: ListedGame, ply?: number): string =>
  `/replay${ply === undefined ? "" : `?move=${ply}`}#${fragmentOf({ ...game, date: game.year?.toString() })}`;

/** What to import for a fragment. One that has only moves may spell them in any way that can be pasted. */
export function recordTextOf(fragment: string): string {
  const [game = "", ...rest] = fragment.split("&");
  if (rest.length === 0) return decodeUrlPart(game);
  const facts = new URLSearchParams(rest.join("&"));
  const [moves, start] = decodeUrlPart(game).split(";").reverse();
  const result = facts.get("result");
  return JSON.stringify({
    ...Object.fromEntries(TEXTS.map((name) => [name, facts.get(name)])),
    position: start && `${start.slice(0, 64)} ${start.slice(64)}`,
    moves,
    opening_plies: Number(facts.get("opening")),
    result: result && { score: { black: Number.parseInt(result, 10) }, reason: facts.get("reason") },
  });
}
