// Sends a release's recorded requests to today's server, and compares its answers with the recorded ones.
import assert from "node:assert/strict";
import { open } from "../support/client.mjs";
import { appoint } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";

const isNested = (value) => value !== null && typeof value === "object";

/** Calls `check(old, now, key, where)` for each plain value of `old`. A later version may have more fields. */
export function eachValue(old, now, check, where, key) {
  if (!isNested(old) || !isNested(now)) return check(old, now, key, where);
  if (Array.isArray(old)) assert.equal(now.length, old.length, `${where}.length`);
  for (const name of Object.keys(old))
    eachValue(old[name], now[name], check, `${where}.${name}`, Array.isArray(old) ? key : name);
}

/** Codes that the server draws. The recorded one stands for the replay's, wherever it comes again. */
const DRAWN = ["id", "game", "token", "tournament", "challenge", "password", "code", "black", "white"].concat(
  ["club", "series", "key", "login", "puzzle", "codes", "recovery_codes", "push_key"],
);
/** Of these only the arrival is promised: what they hold is drawn by lot, or depends on how long a search took. */
const UNFORESEEN = ["puzzle", "puzzle_result", "evaluation"];
/** Of these only the type is promised: times, and the wording of a refusal. Every other value must be the same. */
const FREE = /^(at|.*_at|deadline|until|.*_until|.*_seen|(black|white|in|.*_in)_ms|message)$/;
/** A guest's is drawn, and a rating file's begins with the date. */
const CHANGING_NAMES = [/^Guest \d+$/, /^\d{8}_Open\.ELO$/];

const OTHER = { black: "white", white: "black" };

function withColorsSwapped(value) {
  if (!isNested(value)) return OTHER[value] ?? value;
  return Object.fromEntries(
    Object.entries(value).map(([key, inner]) => [OTHER[key] ?? key, withColorsSwapped(inner)]),
  );
}

/** `message` as it would be if the players of `games` had drawn each other's colour. */
const afterLots = (message, games) =>
  JSON.parse(JSON.stringify(message), (_key, value) => {
    if (!games.has(value?.game)) return value;
    for (const key of ["color", "players", "result", "rating_changes"].filter((each) => each in value))
      value[key] = withColorsSwapped(value[key]);
    return value;
  });

function assertSameAnswer(recorded, message, codes) {
  const check = (old, now, key, path) => {
    const where = `${path} in ${JSON.stringify(message)}`;
    if (old !== null && FREE.test(key)) return assert.equal(typeof now, typeof old, where);
    const pattern = key === "name" && CHANGING_NAMES.find((each) => each.test(old));
    if (pattern) return assert.match(now, pattern, where);
    const isCode = DRAWN.includes(key) && recorded.type !== "error" && typeof old === "string";
    if (isCode && typeof now === "string" && !codes.has(old)) codes.set(old, now);
    assert.deepEqual(now, codes.get(old) ?? old, where);
  };
  eachValue(recorded, message, check, recorded.type);
}

/** `events` are the lines of a traffic.jsonl. */
export async function replay(t, events) {
  const server = await startServer(t);
  const codes = new Map([
    [events.find(({ sent }) => sent?.name === "Root").sent.password, await appoint(server, "Root")],
  ]);
  const swapped = new Set();
  const clients = [];
  const isAboutTheSame = ({ type, tournament }, now) =>
    type !== "tournament" ||
    (codes.has(tournament)
      ? codes.get(tournament) === now.tournament
      : ![...codes.values()].includes(now.tournament));
  let request;
  for (const { client: number, sent, got } of events) {
    clients[number] ??= await open(t, server);
    const client = clients[number];
    if (sent) {
      request = sent;
      const today = (key, value) =>
        key === "starts_at" ? Date.now() + 3_600_000 : (codes.get(value) ?? value);
      client.send(JSON.parse(JSON.stringify(sent), today));
      continue;
    }
    const types = got.id === undefined ? got.type : ["welcome", "joined", "ok", "error"];
    const message = await client.next(
      types,
      (each) => each.id === got.id && each.version === got.version && isAboutTheSame(got, each),
    );
    // The tour's challenge leaves the colours to chance.
    const tellsLot =
      got.type === "game_started" && request.type === "accept_challenge" && !codes.has(got.game);
    if (tellsLot && message.color !== got.color) swapped.add(got.game);
    if (UNFORESEEN.includes(got.type)) {
      if (got.puzzle) codes.set(got.puzzle, message.puzzle);
      continue;
    }
    assertSameAnswer(afterLots(got, swapped), message, codes);
  }
}
