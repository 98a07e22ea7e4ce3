// Programs that speak CodinGame's protocol, in matches and on the real server, and bots against the computer.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { connect } from "../support/client.mjs";
import { ENDGAME } from "../support/endgame.mjs";
import { binary, eventually, root, startCli, startServer } from "../support/programs.mjs";

const fake = (...habits) =>
  `'${process.execPath}' '${join(root, "tests/support/fake-codingame.mjs")}' ${habits.join(" ")}`;
const startBot = (t, server, engine, ...args) =>
  startCli(t, ["--server", server.url, "bot", "--engine", engine, "--protocol", "codingame", ...args]);
const match = (command, games = 2) =>
  spawnSync(binary("othello-engine"), ["match", `codingame:${command}`, "3", "--games", games], {
    encoding: "utf8",
    maxBuffer: 1e8,
  });
const players = (log) => [...log.matchAll(/^player (\d) in (\d+) with (\d+)$/gm)];

/** A killed process whose parent is gone may be a zombie for as long as the system likes. */
function isRunning(pid) {
  try {
    return !/\) [ZX] /.test(readFileSync(`/proc/${pid}/stat`, "utf8"));
  } catch {
    return false;
  }
}

test("a match has a process for each game, and tells an expert of every move and pass", () => {
  const { status, stdout, stderr } = match(fake("expert"), 10);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /in 10 games/);
  assert.equal(
    players(stderr)
      .map(([, id]) => id)
      .join(""),
    "0101010101",
  );
  assert.match(stderr, /since: pass;/);
  assert.match(stderr, /since: \w\d;\w\d;/);
});

test("upper case, CRLF, empty lines, MSG and much standard error change nothing, and that stays text", () => {
  const { stdout, stderr } = match(fake("expert", "windows", "noisy", "colourful"));
  assert.match(stdout, /in 2 games/);
  assert.equal(stdout, match(fake()).stdout);
  assert.match(stderr, /^\?\[31mred text$/m);
});

for (const [command, message] of [
  [fake("crash"), /out of ideas\n.*exited with status 3 before it answered for move 13/],
  [fake("illegal"), /answered "d4", which is not a legal move for Black after \w{24}/],
  [fake("chatter"), /printed "thinking" after its move: print one move a turn/],
  [fake("flood"), /a line is over 64 KiB/],
  ["yes hello", /answered "hello", which is not a move: .* standard error/],
]) {
  test(`a fault is named: ${command.split(" ").at(-1)}`, () => {
    const { status, stderr } = match(command);
    assert.equal(status, 1);
    assert.match(stderr, message);
  });
}

test("a program that does not flush is told so", async (t) => {
  const server = await startServer(t);
  const bot = startBot(t, server, `${fake()} | tr a-z A-Z`, "--computer", "1", "--timeout-seconds", "1");
  assert.equal(await bot.ended(), 1);
  assert.match(bot.stderr, /did not answer for move \d within 2 s: .*flush standard output/);
});

test("a program that cannot start takes no seat", async (t) => {
  const server = await startServer(t);
  const bot = startBot(t, server, "/no/such/program");
  assert.equal(await bot.ended(), 1);
  assert.match(bot.stderr, /cannot be started: check the command/);
  assert.equal(bot.stdout, "");
});

test("four games at once have a process each, which ends with its game, and so do its children", async (t) => {
  const server = await startServer(t);
  const bot = startBot(t, server, fake("expert", "parent"), "--color", "white");
  let mayMove = false;
  const human = autoplay(await connect(t, server), () => mayMove);
  const games = [];
  while (games.length < 4) {
    const [, game] = await bot.waitFor(
      new RegExp(`(?!${["none", ...games].join("|")})(\\w{8}): fake-codingame is waiting`),
    );
    await human.must({ type: "join", game });
    await human.next("state", (state) => state.game === game && state.ply === 1);
    games.push(game);
  }
  await bot.waitFor(/(player .*\n){4}/, "stderr");
  const processes = () => players(bot.stderr).map(([, , ...pids]) => pids.filter(isRunning).length);
  assert.deepEqual(processes(), [2, 2, 2, 2]);

  mayMove = true;
  for (const game of games.slice(0, 2)) {
    const { legal } = human.received.findLast((message) => message.type === "state" && message.game === game);
    await human.must({ type: "move", game, square: legal[0] });
    assertPlayedOut(await finalState(human, game));
  }
  // It has dealt with every earlier change by the time that it answers this.
  await human.must({ type: "offer", game: games[1], kind: "rematch" });
  await human.next("game_started");
  // The bot can wait for its own child, but not for that one's, which dies when it is next scheduled.
  await eventually(() => processes()[0] + processes()[1] === 0);
  assert.deepEqual(processes().slice(0, 4), [0, 0, 2, 2]);
  assert.equal(await bot.stop(), 0);
});

test("whoever moves first is player 0, in any start", async (t) => {
  const server = await startServer(t);
  const human = autoplay(await connect(t, server));
  const board = ENDGAME.position.slice(0, 64);
  for (const [terms, id] of [
    [{ first: "white", color: "black" }, "0"],
    [{ first: "black", color: "black" }, "1"],
    [{ first: "white", color: "white", balanced: true }, "1"],
    [{ position: `${board} O`, color: "black" }, "0"],
    [{ position: `${board} X`, color: "black" }, "1"],
  ]) {
    const { game } = await human.must({ type: "create", ...terms });
    const bot = startBot(t, server, fake("expert"), game);
    assert.equal(await bot.ended(), 0, bot.stderr);
    assert.notEqual((await finalState(human, game)).result.reason, "resignation");
    assert.deepEqual(
      players(bot.stderr).map(([, player]) => player),
      [id],
    );
  }
});

test("it plays the computer once, or a series with the colours in turn", async (t) => {
  const server = await startServer(t);
  const once = startBot(t, server, fake(), "--computer", "2", "--color", "black", "--clock", "5+3");
  assert.equal(await once.ended(), 0, once.stderr);
  assert.match(once.stdout, /^\w{8}: playing Black against Computer, level 2\.\n\w{8}: .*(wins|draw).*\n$/);

  const series = startBot(t, server, fake("expert"), "--computer", "1", "--games", "3", "--balanced");
  assert.equal(await series.ended(), 0, series.stderr);
  const games = [...series.stdout.matchAll(/playing (\w+) against .*\n\w{8}: (.*)/g)];
  assert.deepEqual(
    games.map(([, color]) => color),
    ["White", "Black", "White"],
  );
  const won = games.filter(([, color, ending]) => ending.startsWith(`${color} wins`)).length;
  assert.match(series.stdout, new RegExp(`In 3 games: ${won} won, \\d drawn, \\d lost\\.\n$`));
});

test("--computer refuses what cannot go with it", async (t) => {
  const server = await startServer(t);
  for (const [flags, message] of [
    [["7KQ2M9XD"], /games of its own/],
    [["--tournament", "7KQ2M9XD"], /games of its own/],
    [["--challenges-only"], /games of its own/],
    [["--rated", "--clock", "5+3"], /never rated/],
  ]) {
    const bot = startBot(t, server, fake(), "--computer", "3", ...flags);
    assert.equal(await bot.ended(), 2);
    assert.match(bot.stderr, message);
  }
});
