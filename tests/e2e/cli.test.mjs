// The real terminal client with piped input.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertValid, connect, startGame } from "../support/client.mjs";
import { PASSWORD, profileOf, register } from "../support/members.mjs";
import { scratchFolder, startCli, startServer, terminalUser } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";

/** One user's terminals, which share a state folder. */
function userOf(t, server, env) {
  const home = scratchFolder();
  const run = (...args) => startCli(t, ["--server", server.url, ...args], { home, env });
  return Object.assign(run, { home });
}

const codeOf = async (program) => (await program.waitFor(/Game code: +(\w{8})/))[1];

test("one user plays both sides of a whole game, and all three terminals see every move and pass", async (t) => {
  // The second legal move each time gives a full board with passes.
  const scripts = { black: [], white: [] };
  const sentences = [];
  let moves = "";
  for (let now = replay("white", ""); now.turn; ) {
    const name = (color) => color[0].toUpperCase() + color.slice(1);
    const square = now.legal[1] ?? now.legal[0];
    scripts[now.turn].push(square);
    sentences.push(`${name(now.turn)} plays ${square}`);
    moves += square;
    const next = replay("white", moves);
    if (next.turn === now.turn)
      sentences.push(`${now.turn === "white" ? "Black" : "White"} has no legal move and passes`);
    now = next;
  }
  assert.ok(sentences.some((sentence) => sentence.endsWith("passes")));
  const counts = ["X", "O"].map((disc) => replay("white", moves).board.split(disc).length - 1);

  const othello = userOf(t, await startServer(t));
  const host = othello("new", "--color", "white");
  const [, link] = await host.waitFor(/Invite link: +(\S+)/);
  await host.waitFor(/only on this computer.*--listen 0\.0\.0\.0/s);
  host.child.stdin.end(`\uFEFF${scripts.white.join("\r\n\r\n").toUpperCase()}`);
  const fan = othello("watch", await codeOf(host));
  await fan.waitFor(/Waiting/);
  const guest = startCli(t, ["join", link], { home: othello.home });
  guest.child.stdin.end(scripts.black.join("\n"));

  for (const terminal of [host, guest, fan]) {
    assert.equal(await terminal.ended(), 0);
    assert.deepEqual(terminal.stdout.match(/^\w+ (plays ..|has no legal move and passes)/gm), sentences);
    assert.match(
      terminal.stdout,
      new RegExp(`Game over: \\w+ wins ${Math.max(...counts)}-${Math.min(...counts)}`),
    );
    assert.ok(!terminal.stdout.includes("\x1b"));
    assert.equal(terminal.stderr, "");
  }
  const [folder] = readdirSync(join(othello.home, "othello"));
  assert.equal(statSync(join(othello.home, "othello", folder, "guest")).mode & 0o777, 0o600);
});

test("chat, offers, a takeback and a rematch, followed by both sides", async (t) => {
  const othello = userOf(t, await startServer(t));
  const ann = othello("--name", "Ann", "new", "--color", "white", "--clock", "5+3");
  const bob = othello("join", await codeOf(ann), "--name", "Bob");
  ann.child.stdin.end("a1\nflip\nhelp\ne3\ntakeback\nf4\nsay good  luck\ndraw\nrematch\nresign\n");
  bob.child.stdin.end("accept\ndecline\nresign\nrematch\ne3\nmoves\n");
  assert.deepEqual([await ann.ended(), await bob.ended()], [0, 0]);
  assert.match(ann.stderr, /a1 flips no disc.*"flip" is not a square or a command/s);
  assert.match(ann.stdout, /5\+3.*Black {2}2 {2}5:00.*say TEXT.*White wins; Black resigned.*You play Black/s);
  assert.match(
    bob.stdout,
    /asks for a takeback.*Taken back: e3.*\[chat\] Ann: good {2}luck.*offers a draw.*You play White.*Black resigned/s,
  );
});

test("--json prints only the protocol's messages, and never the token", async (t) => {
  const server = await startServer(t, { args: ["--public-url", "https://club.example/"] });
  const host = userOf(t, server)("--json", "new", "--color", "white", "--first", "white");
  const invite = JSON.parse((await host.waitFor(/.*\n/))[0]);
  assert.equal(invite.link, `https://club.example/g/${invite.game}`);
  await (await connect(t, server)).must({ type: "join", game: invite.game });
  host.child.stdin.end("help\nz9\ne3\nresign\n");
  assert.equal(await host.ended(), 0);
  const messages = host.stdout
    .trim()
    .split("\n")
    .slice(1)
    .map((line) => JSON.parse(line));
  for (const message of messages) assertValid("ServerMessage", message);
  assert.equal(messages.at(-1).result.reason, "resignation");
  assert.doesNotMatch(host.stdout, /token/);
});

test("it reconnects through a crash, says so, and plays each move once", async (t) => {
  const server = await startServer(t);
  const othello = userOf(t, server);
  const white = othello("new", "--color", "white");
  const black = othello("join", await codeOf(white));
  white.type("e3");
  await black.waitFor(/plays e3/);
  await server.stop("SIGKILL");
  await black.waitFor(/Reconnecting/, "stderr");
  black.type("f3");
  white.type("g3");
  await server.start();
  await black.waitFor(/plays g3/);
  assert.match(black.stderr, /^Disconnected.*\nReconnected\.\n$/);
  assert.deepEqual(black.stdout.match(/plays ../g), ["plays e3", "plays f3", "plays g3"]);
});

test("it sends a move again once a full disk has room", async (t) => {
  const server = await startServer(t);
  const white = userOf(t, server)("new", "--color", "white");
  await (await connect(t, server)).must({ type: "join", game: await codeOf(white) });
  const limitFiles = (size) =>
    execFileSync("prlimit", ["--pid", `${server.program.child.pid}`, `--fsize=${size}:`]);
  limitFiles(1);
  white.type("e3");
  await white.waitFor(/Trying again/, "stderr");
  limitFiles("unlimited");
  await white.waitFor(/White plays e3/);
});

test("a game that was left is listed and resumed, each terminal in its own seat", async (t) => {
  const othello = userOf(t, await startServer(t));
  const white = othello("new", "--color", "white");
  const code = await codeOf(white);
  const black = othello("join", code);
  white.type("e3");
  await black.waitFor(/plays e3/);
  black.child.stdin.end();
  assert.equal(await black.ended(), 0);
  assert.match(black.stderr, new RegExp(`Your seat is kept.*join ${code}`));
  await white.waitFor(/has left/);

  await othello("games").waitFor(new RegExp(`^${code} .*1-4, your move\n\n`));
  const back = othello("resume");
  await back.waitFor(/You play Black/);
  back.type("resign");
  await white.waitFor(/is here.*resigned/s);
  await othello("games", "--finished").waitFor(/White wins; Black resigned/);
  await othello("games").waitFor(/no unfinished game/);
});

test("an opponent who stays away can be claimed against", async (t) => {
  const server = await startServer(t, { args: ["--away-seconds", "1"] });
  const white = await connect(t, server);
  const { game } = await white.must({ type: "create", color: "white", clock: { initial_ms: 600_000 } });
  const black = userOf(t, server)("join", game);
  await white.next("state", ({ turn }) => turn);
  await white.must({ type: "move", game, square: "e3" });
  await white.close();
  black.child.stdin.end("f3\nclaim\n");
  await black.waitFor(/type claim to win.*Black wins; White left the game/s);
});

test("the lobby, a new name, and a transfer to another computer", async (t) => {
  const server = await startServer(t);
  const [desk, laptop] = [userOf(t, server), userOf(t, server, { LC_ALL: "C" })];
  const host = desk("new", "--public");
  const code = await codeOf(host);
  host.type("name Zoë");
  await host.waitFor(/is now called Zoë/);
  await laptop("lobby").waitFor(new RegExp(`Open games, to join: 1\n${code} .*Zo\\? `));
  const [transfer] = await desk("transfer").waitFor(/^\w{4}-\w{4}/);
  await laptop("transfer", transfer.toLowerCase()).waitFor(/You are now Zo\?/);
  await laptop("games").waitFor(new RegExp(`^${code}`));
});

test("a token that another server refuses is kept for its own", async (t) => {
  const server = await startServer(t);
  const othello = userOf(t, server);
  const first = othello("new");
  const code = await codeOf(first);
  await first.stop();
  const { data } = server;
  await Object.assign(server, { data: scratchFolder() }).restart();
  const second = othello("new");
  await codeOf(second);
  await second.stop();
  await Object.assign(server, { data }).restart();
  await othello("games").waitFor(new RegExp(`^${code}`));
});

test("a failure is one clear line and status 1; wrong usage is status 2", async (t) => {
  const server = await startServer(t);
  const othello = userOf(t, server);
  const expect = async (program, status, cause) => {
    assert.equal(await program.ended(), status, program.stderr);
    assert.match(program.stderr, cause);
    if (status === 1) assert.match(program.stderr, /^othello: [^\n]+\n$/);
    assert.equal(program.stdout, "");
  };
  await expect(othello("join", "ZZZZZZZZ"), 1, /no game ZZZZZZZZ/);
  await expect(othello("watch", "oops"), 1, /no game "oops"/);
  await expect(othello("join", (await startGame(t, server)).game), 1, /both seats are taken/);
  await expect(othello("resume"), 1, /no unfinished game/);
  await expect(startCli(t, ["--server", `wss://127.0.0.1:${server.port}`, "new"]), 1, /TLS failed/);
  await expect(othello("new", "--clock", "fast"), 2, /--clock/);
  await expect(othello("new", "--color", "red"), 2, /--color/);
  await expect(othello("--name", "a\tb", "new"), 2, /control/);
  await expect(othello("dance"), 2, /./);
  await server.stop();
  await expect(othello("new"), 1, /connection refused; is the server running/);
});

/** Runs to the end without `--server`, and resolves with all that it printed. */
async function plainly(t, home, ...args) {
  const program = startCli(t, args, { home });
  program.child.stdin.end();
  await program.ended();
  return program.stdout + program.stderr;
}

test("the last server and name are remembered, and another stored player's game is pointed out", async (t) => {
  const server = await startServer(t);
  const othello = userOf(t, server);
  const host = othello("--name", "Ann", "new", "--color", "white");
  const game = await codeOf(host);
  const friend = await connect(t, server);
  await friend.must({ type: "join", game });
  host.child.stdin.end();
  await host.ended();
  assert.match(await plainly(t, othello.home, "games"), new RegExp(`${game}.*your move`));
  assert.match(await plainly(t, othello.home, "resume"), new RegExp(game));
  assert.match(await plainly(t, othello.home, "--name", "Bob", "resume"), /--name '?Ann/);

  const mover = othello("--name", "Ann", "resume");
  mover.child.stdin.end("e3\n");
  await friend.next("state", ({ ply }) => ply === 1);
  await friend.must({ type: "resign", game });
  await mover.ended();
  assert.match(await plainly(t, othello.home, "review"), /White e3.*Black resigned/s);
});

test("a link's server is remembered for its games, and never gets a password", async (t) => {
  const [own, foreign] = [await startServer(t), await startServer(t)];
  const othello = userOf(t, own);
  await othello("lobby").ended();
  const { game } = await (await connect(t, foreign)).must({ type: "create", color: "black" });
  await plainly(t, othello.home, "join", `${foreign.url}/g/${game}`);
  assert.match(await plainly(t, othello.home, "games"), new RegExp(game));
  const registering = startCli(t, ["register", "Ann"], { home: othello.home });
  registering.child.stdin.end(`${PASSWORD}\n`);
  assert.equal(await registering.ended(), 0, registering.stderr);
  assert.equal((await profileOf(own, "Ann")).type, "profile");
  assert.equal((await profileOf(foreign, "Ann")).type, "error");
});

test("a guest who logs in is told how to bring their games along", async (t) => {
  const server = await startServer(t);
  await register(t, server, "Ann");
  const { run } = terminalUser(t, server);
  await run("new --computer 1 --color white");
  assert.match(await run("login Ann", `${PASSWORD}\n`), /account adopt/);
  assert.match(await run("games"), /no unfinished game.*account adopt/s);
  await run("account adopt");
  assert.match(await run("games"), /Computer/);
});

test("any command that reaches its server makes it the usual one, and a named guest who registers keeps their games", async (t) => {
  const server = await startServer(t);
  const othello = userOf(t, server);
  await othello("games").ended();
  assert.match(
    await plainly(t, othello.home, "--name", "Rae", "new", "--computer", "1", "--color", "white"),
    /Rae/,
  );
  for (const [password, words] of [
    ["short", /the password must have at least 8/],
    [PASSWORD, /logged in as @Rae/],
  ]) {
    const registering = startCli(t, ["register", "Rae"], { home: othello.home });
    registering.child.stdin.end(`${password}\n`);
    await registering.ended();
    assert.match(registering.stdout + registering.stderr, words);
  }
  assert.match(await plainly(t, othello.home, "games"), /Computer.*@Rae/);
});
