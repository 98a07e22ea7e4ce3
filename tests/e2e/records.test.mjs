// Games as files: the HTTP routes, both command-line programs, and another program's opinion of our transcripts.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { autoplay, finalState } from "../support/autoplay.mjs";
import { assertValid, connect, startGame } from "../support/client.mjs";
import { binary, Program, scratchFolder, startCli, startServer } from "../support/programs.mjs";
import { Raw } from "../support/raw.mjs";

const api = (server, path, init) => fetch(`${server.url}/api/v1/${path}`, init);
const textOf = async (server, path, init) => (await api(server, path, init)).text();
const bearer = (client) => ({ headers: { Authorization: `Bearer ${client.welcome.token}` } });
const linesOf = (text) => text.split("\n").filter(Boolean);
const post = (headers) => `POST /api/v1/import HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n\r\n`;

async function imported(server, body, query = "") {
  const lines = linesOf(await textOf(server, `import${query}`, { method: "POST", body })).map(JSON.parse);
  for (const line of lines) assertValid(line.game ? "ImportedGame" : "ImportProblem", line);
  return lines;
}

async function finish(program, input = "") {
  program.child.stdin.end(input);
  return { status: await program.ended(), stdout: program.stdout, stderr: program.stderr };
}

const convert = (args, input) => finish(new Program(binary("othello-engine"), ["convert", ...args]), input);

function fileWith(text) {
  const file = join(scratchFolder(), "games.txt");
  writeFileSync(file, text);
  return file;
}

test("a game downloads in every format, with its names, clocks and ending", async (t) => {
  const server = await startServer(t);
  const { game, white, play } = await startGame(t, server, {
    clock: { initial_ms: 60_000, increment_ms: 2000 },
  });
  const name = '"]\\[<b>;)井';
  await white.must({ type: "rename", name });
  const { clock } = await play("e3f5c6");
  await white.must({ type: "resign", game });

  for (const format of ["ggf", "pgn", "sgf", "json"]) {
    const response = await api(server, `games/${game}.${format}`);
    assert.equal(
      response.headers.get("content-disposition"),
      `attachment; filename="othello-${game}.${format}"`,
    );
    const [{ game: record }] = await imported(server, await response.text());
    assert.deepEqual(
      [record.white, record.black, record.first, record.moves, record.site, record.time_left_ms],
      [name, "Boris", "white", "e3f5c6", `${server.url}/g/${game}`, [60_000, 60_000, clock.white_ms]],
    );
    assert.deepEqual(record.result, {
      winner: "black",
      reason: "resignation",
      score: { black: 64, white: 0 },
    });
  }
  assert.equal(await textOf(server, `games/${game}.txt`), "e3f5c6\n");
  assert.equal(await textOf(server, `games/${game}.txt?orientation=standard`), "d3c5f6\n");
  for (const [path, status, message] of [
    [`games/${game}.doc`, 400, /no format "doc"/],
    [`games/${game}.txt?orientaton=standard`, 400, /no parameter "orientaton"/],
    ["games/00000000.ggf", 404, /no game/],
    ["me/games.pgn", 401, /Authorization/],
  ]) {
    const response = await api(server, path);
    assert.equal(response.status, status);
    assert.match((await response.json()).message, message);
  }
});

test("states name the opening, also after a takeback and a restart", async (t) => {
  const server = await startServer(t);
  const { game, white, black, play } = await startGame(t, server);
  assert.equal((await play("e3")).opening, null);
  assert.equal((await play("f5c6c5d6")).opening, "Tiger");
  await white.must({ type: "offer", game, kind: "takeback" });
  await black.must({ type: "accept", game, kind: "takeback" });
  assert.equal((await black.latest("state")).opening, "Perpendicular");
  await server.restart();
  assert.equal(JSON.parse(await textOf(server, `games/${game}`)).state.opening, "Perpendicular");
  const { plies } = JSON.parse(await textOf(server, `games/${game}/history`));
  assert.deepEqual(
    plies.map(({ opening }) => opening),
    [null, "Perpendicular", "Perpendicular", "Perpendicular"],
  );
});

test("all of a player's games stream in one download, and gtp-rhino replays them to the same score", async (t) => {
  const server = await startServer(t);
  const [ann, bo] = [autoplay(await connect(t, server)), autoplay(await connect(t, server))];
  const scores = new Map();
  // More than two pages, so that the stream has to ask for more.
  await Promise.all(
    Array.from({ length: 110 }, async (_, index) => {
      const first = index % 4 === 0 ? "black" : "white";
      const { game } = await ann.must({ type: "create", first });
      await bo.must({ type: "join", game });
      const { result } = await finalState(ann, game);
      scores.set(game, 2 * result.score[first] - 64);
    }),
  );
  const records = linesOf(await textOf(server, "me/games.json", bearer(ann))).map(JSON.parse);
  const codes = records.map(({ site }) => site.slice(-8));
  assert.deepEqual([...codes].sort(), [...scores.keys()].sort());
  assert.equal(await textOf(server, "me/games.json", bearer(await connect(t, server))), "");
  assert.equal((await api(server, "me/games.json", { headers: { Authorization: "Bearer x" } })).status, 401);

  const transcripts = linesOf(await textOf(server, "me/games.txt?orientation=standard", bearer(ann)));
  const commands = transcripts.flatMap((transcript, index) => {
    const { passes } = records[index];
    const plays = transcript.match(/../g).map((square, ply) => {
      const turns = ply + passes.filter((move) => move <= ply + 1).length;
      return `play ${turns % 2 === 0 ? "black" : "white"} ${square}`;
    });
    return ["clear_board", ...plays, "final_score"];
  });
  const rhino = new Program("gtp-rhino", [], { env: { PATH: `${process.env.PATH}:/usr/games` } });
  const { stdout } = await finish(rhino, `boardsize 8\n${commands.join("\n")}\nquit\n`);
  assert.doesNotMatch(stdout, /^\?/m);
  const margins = [...stdout.matchAll(/^= *(?:([BW])\+)?(\d+)/gm)].map(([, side, by]) =>
    side === "W" ? -by : +by,
  );
  assert.deepEqual(
    margins,
    codes.map((code) => scores.get(code)),
  );
});

test("an import gives games and problems in order, and stores nothing", async (t) => {
  const server = await startServer(t);
  const lines = await imported(server, `f5d6a1\n${"e3f3\n".repeat(5000)}`, "?to=txt&orientation=standard");
  assert.equal(lines.length, 5001);
  assert.deepEqual(lines[0], {
    number: 1,
    problem: {
      line: 1,
      move: 3,
      reason: "flips_nothing",
      args: { square: "a1", color: "Black" },
      message: "game 1 (line 1), move 3: a1 flips no disc for Black",
    },
  });
  assert.deepEqual([lines[5000].number, lines[5000].game.moves, lines[5000].text], [5001, "d3c3", "d3c3\n"]);
  assert.match((await imported(server, ""))[0].problem.message, /no game was found/);
  const wrongMethod = await api(server, "import");
  const { reason, args } = await wrongMethod.json();
  assert.deepEqual(
    [wrongMethod.headers.get("allow"), reason, args],
    ["POST", "wrong_method", { methods: "POST" }],
  );
  assert.equal((await (await api(server, "members/100%")).json()).reason, "bad_escape");
});

test("imports are limited in size, number and time", async (t) => {
  const server = await startServer(t, {
    args: "--max-import-bytes 50000 --max-imports 1 --import-seconds 3".split(" "),
  });
  const large = await Raw.open(t, server, post("Content-Length: 50001"));
  await large.waitFor(/^HTTP\/1.1 413.*larger than this server takes, which is 50000 bytes/s);
  const offer = async () =>
    (await Raw.open(t, server, post("Content-Length: 50000\r\nExpect: 100-continue"))).status();
  for (let count = 0; count < 20; count++) assert.equal(await offer(), 100, "headers alone hold no room");
  const slow = await Raw.open(t, server, `${post("Content-Length: 50000")}${"\n".repeat(40_000)}`);
  // The server may not have read those bytes yet.
  for (let tries = 0; (await offer()) !== 503; tries++)
    assert.ok(tries < 500, "bytes that have come hold room");
  assert.equal((await imported(server, "f5")).length, 1);
  await slow.closed();
  const endless = await Raw.open(t, server, `${post("Transfer-Encoding: chunked")}ffff\r\n`);
  await endless.waitFor(/^HTTP\/1.1 (413|503)/);
});

test("a stream that nobody reads holds up neither a game nor the server's exit", async (t) => {
  const server = await startServer(t);
  const body = "f5d6\n".repeat(200_000);
  const idle = await Raw.open(t, server, post(`Content-Length: ${body.length}`) + body);
  await idle.status();
  idle.socket.pause();
  assert.equal((await (await startGame(t, server)).play("e3f3")).ply, 2);
});

test("convert names what it cannot read, converts the rest, and says so in its exit status", async () => {
  const file = fileWith("E3 F3\n\nf5d6a1\nf5f6\n");
  assert.deepEqual(await convert([file, "-", "--to", "transcript"], "(;GM[2];B[fe])"), {
    status: 1,
    stdout: "e3f3\nf5f6\nf5\n",
    stderr: `${file}: game 2 (line 3), move 3: a1 flips no disc for Black\nGames converted: 3. Not converted: 1.\n`,
  });
  const { status, stdout } = await convert(["-", "--to", "json", "--standard"], "e3f3");
  assertValid("RecordDocument", JSON.parse(stdout));
  assert.deepEqual([status, JSON.parse(stdout).moves], [0, "d3c3"]);
  assert.match((await convert([`${file}.missing`])).stderr, /games.txt.missing: No such file/);
  assert.equal((await convert([file, "--to", "doc"])).status, 2);
});

test("the terminal client replays a file, plays on from it, and exports the game", async (t) => {
  const server = await startServer(t);
  const home = scratchFolder();
  const othello = (...args) => startCli(t, ["--server", server.url, ...args], { home });
  const file = fileWith('[Black "Ann"] f5 f6 *\n[Black "Bo"] f5 d6 c3 d3 c4 f4 *');

  const undecided = await finish(othello("replay", file));
  assert.equal(undecided.status, 2);
  assert.match(undecided.stderr, /game 1: Ann.*game 2: Bo.*choose one with --game N/s);
  const { stdout } = await finish(othello("replay", file, "--game", "2", "--ply", "5"));
  assert.match(stdout, /Bo \(Black\) v White.*Opening: Tiger.*Black plays c4/s);

  const host = othello("new", "--color", "white", "--from", file, "--game", "2", "--ply", "5");
  const [, game] = await host.waitFor(/Game code: +(\w{8})/);
  await (await connect(t, server)).must({ type: "join", game });
  assert.match((await finish(host, "b3\nresign\n")).stdout, /Opening: Aubrey/);

  const one = await finish(othello("export", game, "--to", "ggf"));
  assert.match(one.stdout, /^\(;GM\[Othello\].*RE\[\+64.000:r\].* O\]W\[b3\];\)\n$/);
  assert.deepEqual(await finish(othello("export", "--to", "ggf")), one);
  assert.deepEqual(await finish(othello("export", "00000000")), {
    status: 1,
    stdout: "",
    stderr: "othello: there is no game 00000000\n",
  });
});

test("an import takes an encoding, asks for one, and carries its notes", async (t) => {
  const server = await startServer(t);
  const file = Buffer.from("Noir;Coups\nZo\xeb;f5d6\n", "latin1");
  const [{ problem }] = await imported(server, file);
  assert.deepEqual([problem.line, problem.reason], [2, "undecodable"]);
  const [{ game, notes }] = await imported(server, file, "?encoding=Windows-1252");
  const note = {
    line: null,
    reason: "moves_column",
    args: { column: 2, title: "Coups" },
    message: 'the moves are taken from column 2, "Coups"',
  };
  assert.deepEqual([game.black, notes], ["Zoë", [note]]);
  assert.match((await imported(server, "(;GM[2];B[f5])\nB2 league"))[0].notes[0].message, /^line 2: "b2"/);
  const [unused] = await imported(server, "Id,Moves,Table\n1,f5d6a1,2");
  assert.deepEqual(unused.notes[1].args, { titles: ["Id", "Table"] });
  assert.deepEqual(
    [unused.problem.reason, unused.problem.args],
    ["flips_nothing", { square: "a1", color: "Black" }],
  );
  for (const route of ["import", "import/roster"]) {
    const refusal = await api(server, `${route}?encoding=klingon`, { method: "POST", body: "f5" });
    assert.deepEqual([refusal.status, (await refusal.json()).reason], [400, "unknown_encoding"]);
  }

  const path = join(scratchFolder(), "games.csv");
  writeFileSync(path, file);
  for (const [name, command] of [
    ["othello-engine", ["convert", "--to", "pgn"]],
    ["othello", ["replay"]],
  ]) {
    const run = (...flags) =>
      spawnSync(binary(name), [...command, path, ...flags], {
        encoding: "utf8",
        env: { LC_ALL: "C.UTF-8", XDG_STATE_HOME: scratchFolder() },
      });
    assert.match(run().stderr, /line 2.*not UTF-8.*--encoding/s);
    assert.match(run("--encoding", "latin1").stdout, /Zoë/);
    assert.match(run("--encoding", "latin1").stderr, /column 2/);
    assert.equal(run("--encoding", "klingon").status, 2);
  }
});

test("an export behind TLS links to https, and the page's token leaves room for a proxy's login", async (t) => {
  const server = await startServer(t);
  const { game, white } = await startGame(t, server);
  for (const headers of [{ "X-Forwarded-Proto": "https" }, { Forwarded: "for=192.0.2.1;proto=https" }])
    assert.match(await textOf(server, `games/${game}.pgn`, { headers }), /Site "https:\/\/127/);
  assert.match(await textOf(server, `games/${game}.pgn`), /Site "http:\/\/127/);
  const headers = { Authorization: "Basic dTpw", "Othello-Token": white.welcome.token };
  assert.equal((await api(server, "me/games.txt", { headers })).status, 200);
});

test("an import goes on through any amount of text between its games", async (t) => {
  const prose = "Nothing to see here.\n".repeat(20_000);
  const lines = await imported(
    await startServer(t),
    `${prose}f5d6\n${prose}c3d3\n\n(;GM[2];B[c4])\n${prose}`,
  );
  assert.deepEqual(
    lines.map(({ game }) => game.moves),
    ["f5d6c3d3", "c4"],
  );
});
