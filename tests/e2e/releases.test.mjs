// What each release stored, and what its clients said, still works: see docs/testing.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gunzipSync } from "node:zlib";
import { eachValue, replay } from "../releases/replay.mjs";
import { connect, open, startGame } from "../support/client.mjs";
import { Postgres } from "../support/postgres.mjs";
import { binary, root, scratchFolder, startServer } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";

const folder = join(root, "tests/releases");
const releases = readdirSync(folder).filter((name) => /^\d/.test(name));
const linesOf = (release, name) =>
  readFileSync(join(folder, release, name), "utf8")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

const assertStillHas = (old, now, where) =>
  eachValue(old, now, (was, is, _key, at) => assert.deepEqual(is, was, at), where);

function dataOf(release, file) {
  const data = scratchFolder();
  writeFileSync(join(data, "othello.db"), gunzipSync(readFileSync(join(folder, release, file))));
  return data;
}

const ARGS = [
  ...["--public-url", "https://othello.example.org"],
  ...["--unjoined-days", "36500"],
  ...["--deserted-days", "36500"],
  ...["--away-seconds", "3600"],
];

/** The listed differences from 1.0.0: each turns a recorded page into today's, and is in docs/changelog.md. */
const DIFFERENCES = [
  function strangersGetNoChatOfARatedGameByLink({ room, state }) {
    if (state?.status === "finished" && room.settings.rated && !room.settings.public)
      room.settings.chat = false;
  },
];

/** The same for exports: each turns today's text into the recorded one. */
const EXPORT_DIFFERENCES = [
  function aBalancedOpeningHasItsLength(text) {
    return text.replace(/XP\[\d+\]|CO\[opening \d+\]|\[OpeningPlies "\d+"\]\n|"opening_plies":\d+,/g, "");
  },
  function jsonHasVariationsAndComments(text) {
    return text.replaceAll(',"variations":[],"comments":{}', "");
  },
  function theRoundIsApartFromTheEvent(text) {
    return text
      .replace(/(\[Event ".*)("\]\n.*\n.*\n)\[Round "(\d+)"\]\n/g, "$1, round $3$2")
      .replace(/\]RO\[(\d+)\]/g, ", round $1]")
      .replace(/","round":"(\d+)"/g, ', round $1"')
      .replace(/"round":null,|CO\[(event|round) .*?\]/g, "");
  },
  function ggfNamesAnEndingInAComment(text) {
    return text
      .replace(/\]CO\[ending agreement\]/g, ":s]")
      .replace(/\]CO\[ending adjudication\]/g, ":s]GC[adjudication]")
      .replace(/CO\[ending forfeit\]/g, "GC[forfeit]")
      .replace(/CO\[ending abandonment\]/g, "");
  },
  function standingsEndWithTheAccount(text) {
    return text.includes(",Account\r\n") ? text.replace(/,(Account|"[^"]*")\r\n/g, "\r\n") : text;
  },
];
const asRecorded = (text) => EXPORT_DIFFERENCES.reduce((changed, undo) => undo(changed), text);

async function assertSamePages(release, server, lines) {
  for (const { path, token, body } of lines.filter((line) => line.path)) {
    const response = await fetch(`${server.url}/api/v1/${path}`, {
      headers: token ? { authorization: `Bearer ${token}` } : {},
    });
    const isFirst = release === "1.0.0";
    const text = await response.text();
    const now = typeof body === "string" ? (isFirst ? asRecorded(text) : text) : JSON.parse(text);
    // The wait for an absent player runs.
    for (const each of [body, now]) delete each.room?.claim?.in_ms;
    for (const change of isFirst ? DIFFERENCES : []) change(body);
    assertStillHas(body, now, path);
  }
}

async function assertSameWelcomes(t, server, lines) {
  for (const { hello, welcome } of lines.filter((line) => line.hello)) {
    const client = await open(t, server);
    assertStillHas(
      welcome,
      await client.ask({ type: "hello", protocol: 1, ...hello }),
      JSON.stringify(hello),
    );
  }
}

async function assertSiteIsWhole(t, release, server) {
  const [{ admin, ticking, rated, tournament }, ...lines] = linesOf(release, "site.jsonl");
  await assertSamePages(release, server, lines);

  assert.equal((await fetch(`${server.url}/api/v1/leaderboard`)).status, 401);
  const director = await connect(t, server, { token: admin });
  await director.must({ type: "set_access", closed: false });
  await assertSameWelcomes(t, server, lines);

  await (await connect(t, server, { token: ticking.black })).must({
    type: "move",
    game: ticking.game,
    square: "g2",
  });
  director.send({ type: "review", game: rated });
  // A listed difference: a review by an older engine comes at once, but as the draft of a new one. That takes a minute
  // for these random moves, and the runtime's tests follow one to its end.
  const stored = await director.next("review");
  assert.equal([...(stored.draft ?? []), ...stored.turns].map(({ square }) => square).join(""), stored.moves);
  assert.equal(stored.complete, release !== "1.0.0");
  await director.must({ type: "cancel_review" });
  await director.must({ type: "watch_tournament", tournament });
  await director.must({ type: "direct_tournament", tournament, action: "resume" });
  await director.next("tournament", ({ round }) => round === 2);
}

async function assertNamesAreWhole(t, release, server) {
  const lines = linesOf(release, "names.jsonl");
  await assertSamePages(release, server, lines);
  await assertSameWelcomes(t, server, lines);
}

async function assertFeaturesAreWhole(t, release, server) {
  const [{ admin, challenged, mover, slow, club, recovery }, ...lines] = linesOf(release, "features.jsonl");
  // The time of the download, and the last use of the login that asks for it.
  const data = lines.at(-1);
  const now = await (
    await fetch(`${server.url}/api/v1/${data.path}`, { headers: { "Othello-Token": data.token } })
  ).json();
  const lasting = ({ exported_at, logins, ...rest }) => rest;
  assertStillHas(lasting(JSON.parse(data.body)), now, data.path);
  await assertSamePages(release, server, lines.slice(0, -1));

  const cy = await connect(t, server, { token: mover });
  await cy.must({ type: "join", game: slow });
  assert.equal((await cy.next("chat_history")).lines[0].text, "またね");
  await cy.must({ type: "move", game: slow, square: "e3" });
  await cy.next("state", ({ moves }) => moves === "e3f3");
  await cy.must({ type: "club", club });
  assert.equal((await cy.latest("club")).page.series[0].name, "Night");
  assert.equal((await (await connect(t, server, { token: challenged })).next("challenge")).from.name, "Cy");
  const root = await connect(t, server, { token: admin });
  await root.must({ type: "list_reports" });
  assert.equal((await root.latest("reports")).reports[0].chat[0].text, "またね");
  await root.must({ type: "admin_log" });
  assert.ok((await root.latest("admin_log")).entries.some(({ note }) => note === "Needless report"));
  await connect(t, server, { ...recovery, password: "battery staple" });
}

test("there is a release to guard", () => assert.ok(releases.length > 0));

test("the replay notices another winner or score", async (t) => {
  const traffic = JSON.stringify(linesOf(releases[0], "traffic.jsonl"));
  for (const [recorded, other, complaint] of [
    ['"winner":"white"', '"winner":"black"', /state\.result\.winner/],
    ['"white":64', '"white":63', /state\.result\.score\.white/],
  ]) {
    await assert.rejects(replay(t, JSON.parse(traffic.replace(recorded, other))), complaint);
  }
});

for (const release of releases) {
  test(`the traffic of ${release} gets the answers that it got`, (t) =>
    replay(t, linesOf(release, "traffic.jsonl")));

  for (const [file, assertWhole] of [
    ["othello.db.gz", assertSiteIsWhole],
    ["names.db.gz", assertNamesAreWhole],
    ["features.db.gz", assertFeaturesAreWhole],
  ]) {
    if (release === "1.0.0" && file === "features.db.gz") continue;
    test(`${file} of ${release} opens whole`, async (t) =>
      assertWhole(t, release, await startServer(t, { args: ARGS, data: dataOf(release, file) })));

    test(`${file} of ${release} is copied to PostgreSQL whole`, async (t) => {
      const postgres = new Postgres();
      await postgres.create();
      atEnd(t, () => postgres.stop());
      const database = postgres.database();
      execFileSync(binary("othello-server"), [
        "--data",
        dataOf(release, file),
        "--database",
        database,
        "copy",
      ]);
      await assertWhole(
        t,
        release,
        await startServer(t, { args: ARGS, env: { OTHELLO_DATABASE: database } }),
      );
    });
  }
}

test("an upgrade first leaves a copy that the old version can restore, and deletes none of its games", async (t) => {
  const schemaOf = (file) => readFileSync(file).readUInt32BE(60);
  const data = dataOf("1.0.0", "othello.db.gz");
  const copy = join(data, "before-upgrade.db");
  const server = await startServer(t, { args: ARGS, data });
  await server.program.waitFor(/a copy of it is in .*before-upgrade\.db/, "stderr");
  await server.restart();
  await server.stop();
  assert.equal(schemaOf(copy), 5);
  const count = "import sqlite3, sys; print(*sqlite3.connect(sys.argv[1]).execute(sys.argv[2]).fetchone())";
  const query = "SELECT sum(phase = 4), sum(unplayed) FROM games";
  assert.match(`${execFileSync("python3", ["-c", count, join(data, "othello.db"), query])}`, /^[1-9] 0/);

  const restored = scratchFolder();
  execFileSync(binary("othello-server"), ["--data", restored, "restore", copy]);
  await assertSiteIsWhole(t, "1.0.0", await startServer(t, { args: ARGS, data: restored }));

  const bare = await startServer(t, {
    args: [...ARGS, "--no-backups"],
    data: dataOf("1.0.0", "names.db.gz"),
  });
  assert.ok(!existsSync(join(bare.data, "before-upgrade.db")));
});

test("a listed difference: move values are refused in the opening of one's own game too", async (t) => {
  const { white, play } = await startGame(t, await startServer(t));
  const { board } = await play("e3f3");
  assert.equal((await white.ask({ type: "evaluate", position: `${board} O` })).reason, "engine_help");
});

test("a listed difference: a file whose encoding 1.0.0 guessed is read once that is named", async (t) => {
  const server = await startServer(t);
  for (const [route, text] of [
    ["import", "Black,Moves\nZoë,f5d6"],
    ["import/roster", "Name,Rating\nZoë,1650"],
  ]) {
    for (const [bytes, encoding] of [
      ["latin1", "windows-1252"],
      ["utf16le", "utf-16le"],
    ]) {
      const body = Buffer.from(text, bytes);
      const read = async (query) =>
        (await fetch(`${server.url}/api/v1/${route}${query}`, { method: "POST", body })).text();
      assert.match(await read(""), /"(undecodable|not_text)"/);
      assert.match(await read(`?encoding=${encoding}`), /"Zoë"/);
    }
  }
});
