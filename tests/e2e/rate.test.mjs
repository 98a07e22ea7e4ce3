// `othello-engine rate`, and the first bot of docs/bots.md.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { binary, Program, root, scratchFolder, startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";
import { atEnd } from "../support/teardown.mjs";

const script = (name) => `'${process.execPath}' '${join(root, "tests/support", name)}'`;
const fake = (...habits) => `codingame:${script("fake-codingame.mjs")} ${habits.join(" ")}`;
const engine = (cwd, args, input = "") =>
  spawnSync(binary("othello-engine"), args, { cwd, input, encoding: "utf8" });
const gamesIn = (folder, file) =>
  engine(folder, ["convert", file, "--to", "json"]).stdout.trim().split("\n").map(JSON.parse);
const manual = readFileSync(join(root, "docs/bots.md"), "utf8");

function rated(folder, ...args) {
  const { status, stdout, stderr } = engine(folder, ["rate", ...args, "--json"]);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

test("the manual's bot and its two commands work as printed", async (t) => {
  const [, name, source, commands] = manual.match(
    /Save this as `(.*?)`.*?```python\n(.*?)```\s*```sh\n(.*?)\n```/s,
  );
  assert.ok(source.trimEnd().split("\n").length <= 20);
  const folder = scratchFolder();
  writeFileSync(join(folder, name), source);
  const server = await startServer(t);
  const env = {
    PATH: `${dirname(binary("othello"))}:${process.env.PATH}`,
    OTHELLO_SERVER: server.url,
    XDG_STATE_HOME: scratchFolder(),
  };
  const [rate, bot] = commands
    .split("\n")
    .map((line) => new Program("sh", ["-c", `exec ${line}`], { cwd: folder, env }));
  for (const program of [rate, bot]) atEnd(t, () => program.stop("SIGKILL"));

  assert.equal(await bot.ended(), 0, bot.stderr);
  assert.match(bot.stdout, /against Computer, level 2\.\n.*(wins|a draw,) \d+-\d+/);
  await rate.waitFor(/20 of 50 games/, "stderr");
  await rate.waitFor(/40 of 50 games/, "stderr");
  assert.equal(await rate.ended(), 0, rate.stderr);
  assert.equal(rate.stdout, manual.match(/```text\n(.*?)```/s)[1]);
  assert.match(rate.stderr, /^(\d0 of 50 games: [ -~]+\n){4}$/);
});

test("the report agrees with the saved games, the solver and the manual's scale", () => {
  const folder = scratchFolder();
  const report = rated(folder, "3", "--games", "12");
  const games = gamesIn(folder, report.file);
  assert.deepEqual([report.games, report.complete, games.length], [12, true, 12]);
  assert.ok(report.low < report.rating && report.rating < report.high);
  assert.deepEqual(
    report.opponents.map(({ rating }) => rating),
    manual
      .match(/^\| Rating .*/m)[0]
      .match(/\d+/g)
      .slice(1)
      .map(Number),
  );

  const own = (index) => (index % 2 === 0 ? "black" : "white");
  const total = (field) => report.opponents.reduce((sum, level) => sum + level[field], 0);
  assert.equal(total("won"), games.filter(({ result }, index) => result.winner === own(index)).length);
  assert.equal(total("won") + total("drawn") + total("lost"), 12);
  const openings = games.map(({ moves }) => moves.slice(0, 16));
  assert.deepEqual(
    openings,
    [...new Set(openings)].flatMap((opening) => [opening, opening]),
  );

  assert.equal(report.worst.length, 5);
  for (const { game, ply, position, color, square, best } of report.worst) {
    const { moves } = games[game - 1];
    const before = replay("black", moves.slice(0, 2 * ply - 2));
    assert.deepEqual(
      [position.slice(0, 64), color, square],
      [before.board, own(game - 1), moves.substr(2 * ply - 2, 2)],
    );
    assert.ok(before.legal.includes(best) && best !== square);
  }

  const turns = games.map(({ moves }, index) => {
    const { board, turn } = replay("black", moves.slice(0, 80));
    const ending = `${board} ${turn === "black" ? "X" : "O"} ${moves.slice(80)}`;
    return JSON.parse(engine(folder, ["review", "-", "--json"], ending).stdout).turns.filter(
      ({ color }) => color === own(index),
    );
  });
  assert.deepEqual(report.phases.endgame, {
    moves: turns.flat().length,
    discs_lost: turns.flat().reduce((sum, { lost }) => sum + lost, 0),
  });
  const thrown = games.flatMap(({ result }, index) => {
    const final = Math.sign(result.score[own(index)] - 32);
    return turns[index].some(({ score }) => Math.sign(score) > final) ? [index + 1] : [];
  });
  assert.ok(thrown.length > 0);
  assert.deepEqual(report.endgames.thrown, thrown);
});

test("a seed repeats a run, and no file is overwritten", () => {
  const folder = scratchFolder();
  const [first, again, other] = ["5", "5", "6"].map((seed) =>
    rated(folder, "2", "--games", "2", "--seed", seed),
  );
  assert.deepEqual(again, { ...first, file: "rate-2.pgn" });
  assert.notDeepEqual(other.worst, first.worst);
  const before = readFileSync(join(folder, first.file));
  for (const [flags, status, message] of [
    [["--save", first.file], 1, /rate-1\.pgn exists already/],
    [["--save", "no/such/games.ggf"], 1, /cannot write no\/such\/games\.ggf/],
    [["--save", "games.doc"], 2, /must end in \.pgn/],
    [["--games", "3"], 2, /must be even/],
  ]) {
    const run = engine(folder, ["rate", "2", ...flags]);
    assert.equal(run.status, status);
    assert.match(run.stderr, message);
  }
  assert.deepEqual(readFileSync(join(folder, first.file)), before);
  assert.equal(readdirSync(folder).length, 3);
});

for (const [habit, fault, message, ...flags] of [
  ["crash", "crash", /exited with status 3/],
  ["illegal", "illegal_move", /"d4", which is not a legal move/],
  ["hang", "time", /within 2 s/, "--move-ms", "2000"],
]) {
  test(`a fault (${fault}) loses that game, and the run goes on`, () => {
    const folder = scratchFolder();
    const { faults, file } = rated(folder, fake(habit, "as-white"), "--games", "4", ...flags);
    assert.deepEqual(
      faults.map((each) => [each.game, each.fault]),
      [
        [2, fault],
        [4, fault],
      ],
    );
    assert.match(faults[0].message, message);
    assert.match(faults[0].log[0], /^player 1/);
    const [, lost, next] = gamesIn(folder, file);
    assert.deepEqual([lost.result.winner, Object.values(lost.comments)], ["black", [faults[0].message]]);
    assert.equal(next.turn, null);
  });
}

test("a program that cannot play stops the run, with its last words", () => {
  for (const [player, message, files] of [
    ["codingame:/no/such/program", /cannot be started/, []],
    ["codingame:read id; echo oops >&2", /before it answered for move 9\n +\| oops/, []],
    [fake("crash"), /4 games in a row .* status 3.*\| out of ideas/s, ["rate-1.pgn"]],
    // Only a new process reaches its third move again.
    [`gtp:${script("fake-engine.mjs")} gtp illegal`, /4 games in a row .*"D4"/, ["rate-1.pgn"]],
  ]) {
    const folder = scratchFolder();
    const { status, stdout, stderr } = engine(folder, ["rate", player]);
    assert.deepEqual([status, stdout, readdirSync(folder)], [1, "", files]);
    assert.match(stderr, message);
  }
});

test("a run too short for four faults fails too, if every game has one", () => {
  const { status, stderr } = engine(scratchFolder(), ["rate", fake("illegal"), "--games", "2"]);
  assert.equal(status, 1);
  assert.match(stderr, /2 games in a row were lost by a fault/);
});

test("a program that loses every game gets a bound, and no rating", () => {
  const { stdout } = engine(scratchFolder(), ["rate", `gtp:${script("fake-engine.mjs")} gtp resign`]);
  assert.match(stdout, /^Fake is rated below -\d+, after 50 games\.\nIt is off the bottom of the scale/);
});

test("Ctrl-C reports and saves what was played", async (t) => {
  const folder = scratchFolder();
  const args = ["rate", fake("hang", "as-white"), "--move-ms", "600000", "--log", "--json"];
  const program = new Program(binary("othello-engine"), args, { cwd: folder });
  atEnd(t, () => program.stop("SIGKILL"));
  await program.waitFor(/player 1 in/, "stderr");
  assert.equal(await program.stop("SIGINT"), 0);
  const { games, complete, file } = JSON.parse(program.stdout);
  assert.deepEqual([games, complete, gamesIn(folder, file).length], [1, false, 1]);
});

test("a terminal gets a progress bar, which is gone before the report", () => {
  const command = `'${binary("othello-engine")}' rate 1 --games 2`;
  const { stdout } = spawnSync("script", ["-qec", command, "/dev/null"], {
    cwd: scratchFolder(),
    encoding: "utf8",
  });
  assert.match(stdout, /\r\[#{10}\.{10}\] 1 of 2 games.*\r\[#{20}\] 2 of 2 games.*\r +\rLevel 1 is rated/);
});
