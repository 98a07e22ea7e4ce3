// The library, the explorer and studies, with the real programs.
import assert from "node:assert/strict";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertValid, connect, startGame } from "../support/client.mjs";
import { addToLibrary, assertExplorerAgrees, fileOf, randomGames } from "../support/library.mjs";
import { administrator, botToken, PASSWORD, register } from "../support/members.mjs";
import { binary, Program, root, scratchFolder, startServer, terminalUser } from "../support/programs.mjs";

/** Resolves with the status and the body. */
async function call(server, path, { as, body } = {}) {
  const response = await fetch(`${server.url}/api/v1/${path}`, {
    headers: as ? { Authorization: `Bearer ${as.welcome.token}` } : {},
    ...(body !== undefined && { method: "POST", body }),
  });
  return [response.status, await response.json()];
}
const got = async (...request) => (await call(...request))[1];

const CLUB = `Black,White,Event,Date,Moves,Result
Zoë van Dijk,Bo Li,Spring Open,2019,f5d6c3d3c4,40-24
Bo Lind,Zoë van Dijk,Club night,2021-03-04,c5e6f3,32-32
Bo Li,\u001b[31m Eve,Spring Open,,f5f6,
`;

test("the explorer agrees with a plain count, in every orientation and with filters, while the server runs", async (t) => {
  const server = await startServer(t);
  const games = randomGames(1300);
  await addToLibrary(server, [fileOf(games)]);
  await assertExplorerAgrees(server, games);
});

test("games that the library has are skipped however they are turned, and bad ones are named", async (t) => {
  const server = await startServer(t);
  const folder = scratchFolder();
  const file = (name, text) => {
    writeFileSync(join(folder, name), text);
    return join(folder, name);
  };
  assert.match((await addToLibrary(server, [file("club.csv", CLUB)])).stdout, /3 added\. The library has 3/);
  const again = `[Black "Van Dijk Zoe"]\n[White "Li Bo"]\n[Date "2019"]\n\n1. d3 c5 2. f6 f5 3. e6 *\n`;
  const { stdout, stderr } = await addToLibrary(
    server,
    [file("again.pgn", again), file("bare.txt", "e3f3\n\nf5a1\n\nf5f4\n"), join(folder, "missing")],
    { status: 1 },
  );
  assert.match(stdout, /1 added, 2 already there, 2 unreadable\. The library has 4/);
  assert.match(stderr, /bare\.txt: game 2 \(line 3\), move 2: a1 flips no disc/);

  const named = await addToLibrary(server, [file("named.txt", "Black: Cy\nf5f4\n"), file("lone.wtb", "")], {
    status: 1,
  });
  assert.match(named.stdout, /0 added, 1 already there/);
  assert.match(named.stderr, /lone\.wtb: put WTHOR's \.JOU and \.TRN files/);

  const clearing = new Program(binary("othello-server"), ["--data", server.data, "library", "clear"]);
  assert.equal(await clearing.ended(), 0);
  assert.equal((await got(server, "explorer")).total, 0);
});

test("an interrupted or killed import is finished by the same command, and play goes on meanwhile", async (t) => {
  const server = await startServer(t);
  const games = randomGames(2500);
  const file = fileOf(games);
  const { play } = await startGame(t, server);
  for (const [signal, count, moves] of [
    ["SIGINT", 1100, "e3f3"],
    ["SIGKILL", 2100, "g3g2"],
  ]) {
    // It has these games, and waits for more.
    const files = [fileOf(games.slice(0, count)), "-"];
    const adding = new Program(binary("othello-server"), ["--data", server.data, "library", "add", ...files]);
    await play(moves);
    await adding.waitFor(/\[1\/2\].* added/, "stderr");
    assert.notEqual(await adding.stop(signal), 0);
    if (signal === "SIGINT") assert.match(adding.stderr, /Run the same command/);
  }
  assert.match((await addToLibrary(server, [file])).stdout, /400 added, 2100 already there/);
  assert.equal((await got(server, "explorer")).games, 2500);
});

test("games are found by words of names, their beginnings, the event and the year, also in a terminal", async (t) => {
  const server = await startServer(t);
  const file = join(scratchFolder(), "club.csv");
  writeFileSync(file, CLUB);
  await addToLibrary(server, [file]);
  for (const [query, moves] of [
    ["", ["c5e6f3", "f5d6c3d3c4", "f5f6"]],
    ["player=DIJK+zoe", ["c5e6f3", "f5d6c3d3c4"]],
    ["player=li", ["f5d6c3d3c4", "f5f6"]],
    ["player=lin", ["c5e6f3"]],
    ["player=zo%C3%AB+li", []],
    ["player=%25", []],
    ["player=bo&color=white", ["f5d6c3d3c4"]],
    ["event=spring&to_year=2020", ["f5d6c3d3c4"]],
    ["offset=2&player=", ["f5f6"]],
  ]) {
    const found = await got(server, `library?${query}`);
    assertValid("ServerMessage", found);
    assert.deepEqual(
      found.list.map((game) => game.moves),
      moves,
      query,
    );
  }
  for (const [path, status, reason] of [
    ["explorer?moves=f5f5", 400, "moves_illegal"],
    ["explorer?move=f5", 400, "unknown_parameter"],
    ["explorer?from_year=2020&to_year=2019", 400, "years_reversed"],
    ["explorer?color=black", 400, "goes_with"],
    ["library?offset=-1", 400, "wrong_value"],
    ["library?source=own", 401, "token_required"],
  ]) {
    const [code, error] = await call(server, path);
    assert.deepEqual([code, error.reason], [status, reason], path);
  }

  const { run } = terminalUser(t, server);
  assert.match(
    await run("explore f5d6 --player dijk --years 2019-"),
    /Zoë van Dijk \(Black\) v Bo Lind \(White\), 32-32, Club night, 2021, played with the other colours\n {2}f5d6c3\n.*Perpendicular\. Black to move\. 2 of 3 games.*\nc3 +2 +50% +50% +0%\n$/s,
  );
  const listed = await run("library --event spr --player eve");
  assert.ok(listed.includes("1 of 3 games") && !listed.includes("\u001b"), listed);
  assert.equal(JSON.parse(await run("--json explore")).moves[0].games, 3);
  assert.match(await run("library --years 19", "", 2), /--years must be like/);
});

test("over HTTP too, the explorer does not help a player with their game", async (t) => {
  const server = await startServer(t);
  const { white, play } = await startGame(t, server);
  await play("e3f3");
  assert.equal((await got(server, "explorer?moves=f5f6", { as: white })).reason, "engine_help");
  assert.equal((await got(server, "explorer?moves=f5d6", { as: white })).games, 0);
});

const WTHOR = join(root, "../shared/data/wthor-all");
test("a year of WTHOR is added with its names", {
  skip: !existsSync(WTHOR) && "needs ../shared",
}, async (t) => {
  const server = await startServer(t);
  const files = readdirSync(WTHOR).filter((name) => /2019|JOU|TRN/.test(name));
  const { stdout } = await addToLibrary(
    server,
    files.map((name) => join(WTHOR, name)),
  );
  assert.match(stdout, /1983 added/);
  assert.equal((await got(server, "library?player=takanashi&event=world")).games, 18);
  const [black, white] = [await got(server, "explorer?moves=f5d6"), await got(server, "explorer?moves=c5e6")];
  assert.deepEqual([white.games, white.white_wins], [black.games, black.black_wins]);
  assert.ok(black.games > 1000);
});

const TREE = "(;GM[2]C[<b>Start</b>];B[f5](;W[d6];B[c3])(;W[f6]C[Diagonal]))";

test("a study is its owner's, is read by link only once it is shared, and survives a crash", async (t) => {
  const server = await startServer(t);
  const [ann, bob, guest] = [
    await register(t, server, "Ann"),
    await register(t, server, "Bob"),
    await connect(t, server),
  ];
  const bot = await connect(t, server, { token: await botToken(ann, "Annbot") });
  const statusOf = async (...request) => (await call(server, ...request))[0];
  for (const [as, status] of [
    [undefined, 401],
    [guest, 403],
    [bot, 403],
  ])
    assert.equal(await statusOf("studies?name=Mine", { as, body: TREE }), status);

  const { study, ...summary } = await got(server, "studies?name=My+%3CTiger%3E", { as: ann, body: TREE });
  assert.deepEqual([summary.name, summary.shared, summary.revision], ["My <Tiger>", false, 1]);
  const path = `studies/${study}`;
  for (const as of [undefined, bob, bot]) assert.equal(await statusOf(path, { as }), 404);
  await server.restart("SIGKILL");
  const opened = await got(server, path, { as: ann });
  assertValid("StudyDocument", opened);
  assert.deepEqual(
    [opened.game.variations, opened.game.comments],
    [["f5f6"], { "": "<b>Start</b>", f5f6: "Diagonal" }],
  );

  const twice = await Promise.all(
    [1, 2].map(() => got(server, `${path}?revision=1&shared=true`, { as: ann, body: "f5f4" })),
  );
  assert.deepEqual(twice.map(({ reason, revision }) => reason ?? revision).sort(), [2, "study_changed"]);
  assert.equal((await got(server, path)).game.moves, "f5f4");
  for (const change of [path, `${path}/delete`])
    assert.equal(await statusOf(change, { as: bob, body: TREE }), 404);
  assert.deepEqual((await got(server, "studies", { as: bob })).studies, []);
  assertValid("StudiesDocument", await got(server, "studies", { as: ann }));

  const admin = await administrator(t, server);
  const mute = (muted) => admin.must({ type: "moderate", player: ann.welcome.player.id, muted });
  await mute(true);
  assert.deepEqual([await statusOf(path), await statusOf(path, { as: ann })], [404, 200]);
  await mute(false);
  assert.equal(await statusOf(path), 200);
  await (await connect(t, server, { token: ann.welcome.token })).must({
    type: "delete_account",
    password: PASSWORD,
  });
  assert.equal(await statusOf(path), 404);
});

test("a study's comment may quote the head of an SGF file", async (t) => {
  const server = await startServer(t);
  const as = await register(t, server, "Ann");
  const comments = { "": "(;GM[2]CA[ISO-8859-1]", f5: "好手" };
  const { study } = await got(server, "studies?name=A&encoding=utf-8", {
    as,
    body: JSON.stringify({ moves: "f5", comments }),
  });
  assert.deepEqual((await got(server, `studies/${study}`, { as })).game.comments, comments);
});

test("a study that cannot be kept whole is refused, and so is one too many", async (t) => {
  const server = await startServer(t, { args: ["--max-studies-per-member", "2"] });
  const as = await register(t, server, "Ann");
  const save = (body) => got(server, "studies?name=A", { as, body });
  for (const body of ["", "f5a1", "f5d6\n\nf5f6", '{"moves":"f5","variations":["a1"]}'])
    assert.equal((await save(body)).reason, "study_unreadable", body);
  assert.equal(
    (await save(JSON.stringify({ moves: "f5", comments: { f5: "x ".repeat(60_000) } }))).reason,
    "study_too_large",
  );
  const three = await Promise.all([TREE, TREE, TREE].map(save));
  assert.deepEqual(
    three.flatMap(({ reason }) => reason ?? []),
    ["too_many_studies"],
  );
  await got(server, `studies/${three.find(({ study }) => study).study}/delete`, { as, body: "" });
  assert.equal((await save(TREE)).revision, 1);
});
