// What each release stored, and what its clients said, still works: see docs/testing.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { connect, open } from "../support/client.mjs";
import { appoint } from "../support/members.mjs";
import { Postgres } from "../support/postgres.mjs";
import { binary, root, scratchFolder, startServer } from "../support/programs.mjs";

const folder = join(root, "tests/releases");
const releases = readdirSync(folder).filter((name) => /^\d/.test(name));
const linesOf = (release, name) =>
  readFileSync(join(folder, release, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
const isNested = (value) => value !== null && typeof value === "object";

/** Calls `check(old, now, key, where)` for each plain value of `old`. A later version may have more fields. */
function eachValue(old, now, check, where, key) {
  if (!isNested(old) || !isNested(now)) return check(old, now, key, where);
  if (Array.isArray(old)) check(old.length, now.length, key, `${where}.length`);
  for (const name of Object.keys(old))
    eachValue(old[name], now[name], check, `${where}.${name}`, Array.isArray(old) ? key : name);
}

const assertStillHas = (old, now, where) =>
  eachValue(old, now, (was, is, _key, at) => assert.deepEqual(is, was, at), where);

function dataOf(release) {
  const data = scratchFolder();
  writeFileSync(join(data, "othello.db"), gunzipSync(readFileSync(join(folder, release, "othello.db.gz"))));
  return data;
}

async function assertWhole(t, release, options) {
  const args = [
    "--public-url",
    "https://othello.example.org",
    "--unjoined-days",
    "36500",
    "--deserted-days",
    "36500",
    "--away-seconds",
    "3600",
  ];
  const server = await startServer(t, { ...options, args });
  const [{ admin, ticking, rated, tournament }, ...lines] = linesOf(release, "site.jsonl");
  for (const { path, token, body } of lines.filter((line) => line.path)) {
    const response = await fetch(`${server.url}/api/v1/${path}`, {
      headers: { authorization: `Bearer ${token}` },
    });
    const now = await (typeof body === "string" ? response.text() : response.json());
    // The wait for an absent player runs.
    for (const each of [body, now]) delete each.room?.claim?.in_ms;
    assertStillHas(body, now, path);
  }

  assert.equal((await fetch(`${server.url}/api/v1/leaderboard`)).status, 401);
  const director = await connect(t, server, { token: admin });
  await director.must({ type: "set_access", closed: false });
  for (const { hello, welcome } of lines.filter((line) => line.hello))
    assertStillHas(welcome, (await connect(t, server, hello)).welcome, "welcome");

  await (await connect(t, server, { token: ticking.black })).must({
    type: "move",
    game: ticking.game,
    square: "g2",
  });
  await director.must({ type: "review", game: rated });
  assert.equal((await director.next("review")).complete, true);
  await director.must({ type: "watch_tournament", tournament });
  await director.must({ type: "direct_tournament", tournament, action: "resume" });
  await director.next("tournament", ({ round }) => round === 2);
}

/** These are drawn by the server, so the recorded ones stand for those of the replay. */
const DRAWN = ["id", "game", "token", "tournament", "challenge", "password", "code"];
/** These follow from the requests alone. Of others, such as times and drawn colours, only the type counts. */
const FIXED = [
  "type",
  "protocol",
  "status",
  "version",
  "board",
  "moves",
  "legal",
  "ply",
  "turn",
  "reason",
  "text",
  "channel",
];

async function replay(t, release) {
  const server = await startServer(t);
  const events = linesOf(release, "traffic.jsonl");
  const names = new Map([
    [events.find(({ sent }) => sent?.name === "Root").sent.password, await appoint(server, "Root")],
  ]);
  const renamed = (value) => names.get(value) ?? value;
  const clients = [];
  for (const { client: number, sent, got } of events) {
    clients[number] ??= await open(t, server);
    const client = clients[number];
    if (sent) {
      client.send(JSON.parse(JSON.stringify(sent), (_key, value) => renamed(value)));
      continue;
    }
    const types = got.id === undefined ? got.type : ["welcome", "joined", "ok", "error"];
    const message = await client.next(types, ({ id, version }) => id === got.id && version === got.version);
    eachValue(
      got,
      message,
      (old, now, key, where) => {
        if (DRAWN.includes(key) && got.type !== "error" && typeof old === "string" && !names.has(old))
          names.set(old, now);
        if (FIXED.includes(key) || (got.type === "error" && key === "code"))
          assert.deepEqual(now, old, `${where} in ${JSON.stringify(message)}`);
        else
          assert.ok(
            typeof now === typeof old || (now !== undefined && [now, old].includes(null)),
            `${where} in ${JSON.stringify(message)}`,
          );
      },
      got.type,
    );
  }
}

test("there is a release to guard", () => assert.ok(releases.length > 0));

for (const release of releases) {
  test(`the traffic of ${release} gets the answers that it got`, (t) => replay(t, release));

  test(`a database of ${release} opens whole`, (t) => assertWhole(t, release, { data: dataOf(release) }));

  test(`a database of ${release} is copied to PostgreSQL whole`, async (t) => {
    const postgres = new Postgres();
    await postgres.create();
    t.after(() => postgres.stop());
    const database = postgres.database();
    execFileSync(binary("othello-server"), ["--data", dataOf(release), "--database", database, "copy"]);
    await assertWhole(t, release, { env: { OTHELLO_DATABASE: database } });
  });
}
