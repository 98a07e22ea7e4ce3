// The engine's own command line.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { ENDGAME, HALVED_BLUNDER } from "../support/endgame.mjs";
import { binary, Program, root, scratchFolder } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";
import { atEnd } from "../support/teardown.mjs";

const engine = (args, input = "") => spawnSync(binary("othello-engine"), args, { input, encoding: "utf8" });
/** Black first: Black has to pass after it. */
const TO_A_PASS = "d3c3b3b2f5a3a1c1";
const plays = (moves) => moves.match(/../g).map((square, ply) => `play ${ply % 2 ? "W" : "black"} ${square}`);

function gtp(...commands) {
  const { stdout, status } = engine(["gtp", "--move-ms", "5"], commands.flat().join("\r\n"));
  assert.equal(status, 0);
  assert.ok(stdout.endsWith("\n\n"));
  return stdout.slice(0, -2).split("\n\n");
}

test("solve gives the move and the score, and goes on past a broken line", () => {
  const mustPass = `OX-${"-".repeat(61)} X`;
  const { stdout, stderr, status } = engine(
    ["solve", "-"],
    [ENDGAME.position, ENDGAME.position.slice(1), mustPass].join("\n"),
  );
  assert.match(stdout, new RegExp(`^${ENDGAME.best} \\+${ENDGAME.score} exact.*\npass -64 exact.*\n$`));
  assert.match(stderr, /line 2.*63 squares/);
  assert.equal(status, 1);
  for (const limit of [
    ["--depth", "4"],
    ["--nodes", "1000"],
    ["--move-ms", "5"],
  ]) {
    assert.match(engine(["solve", "-", ...limit], "f5d6").stdout, /^[a-h]\d [+-]\d+ estimate at depth \d+/);
  }
});

test("solve finds the same score on several threads", () => {
  const solved = (threads) => engine(["solve", "-", "--threads", threads], HALVED_BLUNDER.slice(0, 78));
  const [, score] = solved("1").stdout.match(/^\w\w ([+-]\d+ exact)/);
  assert.ok(solved("3").stdout.includes(score));
  assert.equal(solved("0").status, 2);
});

test("GTP plays at a level if it is given one", () => {
  const opponent = `gtp:${binary("othello-engine")} gtp --move-ms 5 --level 1`;
  const { stdout } = engine(["match", "6", opponent, "--games", "20"]);
  assert.ok(Number.parseFloat(stdout) >= 80, stdout);
  assert.equal(engine(["gtp", "--level", "9"]).status, 2);
});

test("probcut prints a fit, and the same one again", () => {
  const fit = () => engine(["probcut", "--games", "1"]).stdout;
  const text = fit();
  assert.match(text, /^midgame( -?\d+\.\d{4}){6}\nendgame( -?\d+\.\d{4}){6}\n$/);
  assert.equal(fit(), text);
});

test("review prints a table, or JSON", () => {
  const game = `${ENDGAME.position} ${ENDGAME.lost}`;
  const { turns } = JSON.parse(engine(["review", "-", "--json"], game).stdout);
  assert.equal(turns.map(({ square }) => square).join(""), ENDGAME.lost);
  assert.deepEqual([turns[0].best, turns[0].score, turns[0].exact], [ENDGAME.best, ENDGAME.score, true]);
  assert.match(
    engine(["review", "-"], game).stdout,
    new RegExp(`Turning points:\n +1\\. .* ${ENDGAME.best} was best`),
  );
});

test("review --json has the names and the result, or nulls", () => {
  const reviewed = (game) => {
    const { black, white, result } = JSON.parse(engine(["review", "-", "--json"], game).stdout);
    return [black, white, result];
  };
  const result = { winner: "black", reason: "resignation", score: { black: 64, white: 0 } };
  const game = { black: "Zoë", white: "Bo", position: ENDGAME.position, moves: ENDGAME.best, result };
  assert.deepEqual(reviewed(JSON.stringify(game)), ["Zoë", "Bo", result]);
  assert.deepEqual(reviewed(`${ENDGAME.position} ${ENDGAME.best}`), [null, null, null]);
});

test("GTP: ids, comments, errors, and passes that are sent or left out", () => {
  assert.deepEqual(
    gtp("7 protocol_version # why", "", "8 fly", "boardsize 6", "play white f5", "undo", "final_score"),
    [
      "=7 2",
      "?8 unknown command",
      "? unacceptable size",
      "? illegal move",
      "? cannot undo",
      "? cannot score",
    ],
  );
  const after = (...commands) => gtp(plays(TO_A_PASS), commands).slice(8);
  assert.deepEqual(after("play white pass", "play b PASS", "play w e3"), ["? illegal move", "= ", "= "]);
  assert.deepEqual(after("play w e3", "undo", "genmove b", "quit", "name"), ["= ", "= ", "= pass", "= "]);
  const [looked, chosen, wrong] = after("reg_genmove w", "genmove w", "play w a8");
  for (const reply of [looked, chosen]) assert.ok(replay("black", TO_A_PASS).legal.includes(reply.slice(2)));
  assert.equal(wrong, "? illegal move");
  assert.equal(gtp(plays("f5d6c5f6e7f4g5e6e3"), "final_score").at(-1), "= B+64");
});

test("NBoard: go does not play its move, a pass is asked for, and ping ends a long search", async (t) => {
  const program = new Program(binary("othello-engine"), ["nboard"]);
  atEnd(t, () => program.stop());
  let pings = 0;
  const say = async (...lines) => {
    program.stdout = "";
    program.type([...lines, `ping ${++pings}`].join("\n"));
    await program.waitFor(new RegExp(`pong ${pings}\n`));
    return program.stdout;
  };
  const ggf = (moves) =>
    `(;GM[Othello]TY[8]BO[8 ${"-".repeat(27)}O*------*O${"-".repeat(27)} *]${moves
      .match(/../g)
      .map((square, ply) => `${"BW"[ply % 2]}[${square}]`)
      .join("")};)`;

  assert.match(await say("nboard 2", "set depth 2", "set contempt 0", "learn"), /set myname \S+\nlearned/);
  assert.match(await say(`set game ${ggf(TO_A_PASS)}`, "go"), /=== PA\//);
  assert.equal((await say("move PA", "go", "go")).match(/=== (E3|F6)\/-?\d+\.00\//g).length, 2);
  assert.match(
    await say(`set game ${ggf(`${TO_A_PASS}PA`)}`, "hint 5"),
    /(search (E3|F6) -?\d+ 0 2\n){2}status\n/,
  );
  assert.match(await say("move A1"), /status "A1" is not a legal move/);
  assert.match(await say("set game (;GM[Othello]B[a1];)"), /status The game cannot be read/);
  assert.match(await say(`set game ${ggf("f5")}`, "analyze"), /^(analysis [01] -?\d+\n)*pong/);
  assert.match(await say("set depth 50", "go"), /=== (D6|F4|F6)\//);
});

test("NBoard: analyze scores every ply, passes too, also with next to no time", () => {
  const moves = TO_A_PASS.match(/../g).map((square, ply) => `${"BW"[ply % 2]}[${square}]`);
  const { stdout } = engine(
    ["nboard", "--move-ms", "1"],
    `set game (;GM[Othello]${moves.join("")}B[PA]W[e3];)\nanalyze\n`,
  );
  const plies = [...stdout.matchAll(/^analysis (\d+) -?\d+$/gm)].map(([, ply]) => Number(ply));
  assert.deepEqual(plies, [10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
  const analysis = (game) =>
    engine(["nboard", "--move-ms", "1"], `set game (;GM[Othello]${game};)\nanalyze\n`).stdout;
  assert.match(analysis(moves.join("")), /^analysis 8 /);
  assert.match(analysis(`${moves.join("")}B[PA]`), /^analysis 9 .*\nanalysis 8 /);
  // Black has won, and White would be next.
  const wipeOut = "d3c3b3d2e1d6d7e3f4".match(/../g).map((square, ply) => `${"BW"[ply % 2]}[${square}]`);
  assert.match(analysis(wipeOut.join("")), /^analysis 9 -64\nanalysis 8 64\n/);
});

test("match is seeded, reports its error, and takes outside engines and trained weights", () => {
  const played = (...args) => engine(["match", ...args]).stdout;
  assert.match(played("3", "random", "--games", "20"), /^\d+\.\d% \+\/- \d+\.\d% in 20 games: \d+ won/);
  assert.equal(played("2", "1", "--seed", "5"), played("2", "1", "--seed", "5"));
  assert.notEqual(played("2", "1", "--seed", "5"), played("2", "1", "--seed", "6"));
  assert.match(
    played("engine", "gtp:/usr/games/gtp-rhino -l 1 -b 0", "--games", "2", "--depth", "6"),
    /^100\.0%/,
  );

  const resigner = `gtp:'${process.execPath}' '${join(root, "tests/support/fake-engine.mjs")}' gtp resign`;
  assert.match(played("random", resigner, "--games", "4"), /^100\.0%.* 4 won, 0 drawn, 0 lost, \+64\.0/);

  const weights = join(scratchFolder(), "weights.bin");
  assert.match(engine(["train", weights, "--games", "50"]).stderr, /100% +50 games/);
  assert.ok(!existsSync(`${weights}.part`));
  assert.match(played(`engine:${weights}`, "engine", "--games", "4", "--depth", "3"), /^0\.0%/);

  writeFileSync(weights, "othello weights 1\n");
  for (const [args, status, message] of [
    [["match", `engine:${weights}`, "1"], 1, /version 1\.0: train them again/],
    [["match", "9", "1"], 2, /"9" is not a player/],
    [["match", "1", "2", "--games", "3"], 2, /must be even/],
    [["match", `engine:${process.execPath}`, "1"], 1, /not a whole weights file/],
    [["train", "/no/such/folder/weights"], 1, /cannot write/],
  ]) {
    const run = engine(args);
    assert.deepEqual([run.status, run.stdout], [status, ""]);
    assert.match(run.stderr, message);
  }
});
