// The engine's benchmarks of docs/performance.md: `node tests/bench/engine.mjs [SCENARIO...]`.
// They need GNU time and ../shared/data, and some the othello-engine of 1.0.0, named by RELEASED.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../support/client.mjs";
import { binary, root, scratchFolder, startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";

const data = join(root, "../shared/data");
const lines = (text) => text.split(/\r?\n/).filter(Boolean);
const wthor = () =>
  readdirSync(join(data, "wthor"))
    .filter((name) => name.endsWith(".wtb"))
    .map((name) => join(data, "wthor", name));

const current = binary("othello-engine");

function released() {
  if (!process.env.RELEASED) throw new Error("set RELEASED: see docs/performance.md");
  return process.env.RELEASED;
}

/** The times are those of the whole process: `seconds` on the CPU, and `elapsed` on the wall. */
function engine(args, input = "", program = current) {
  const command = ["-f", "%U %S %e %M", program, ...args];
  const run = spawnSync("/usr/bin/time", command, { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (run.status !== 0) throw new Error(run.error ?? run.stderr);
  const [user, system, elapsed, kib] = lines(run.stderr).at(-1).split(" ").map(Number);
  return { ...run, seconds: Number((user + system).toFixed(2)), elapsed, mib: Math.round(kib / 102.4) / 10 };
}

const bestOf5 = (...run) =>
  Array.from({ length: 5 }, () => engine(...run)).sort((a, b) => a.seconds - b.seconds)[0];

function spread(numbers) {
  const sorted = [...numbers].sort((a, b) => a - b).map((number) => number.toFixed(2));
  return `median ${sorted[sorted.length >> 1]} (${sorted[0]} to ${sorted.at(-1)})`;
}

/** Throws unless every move and score is right. */
function solveFfo(first, last, flags = [], program = current) {
  const positions = ["1-19", "20-39", "40-59"]
    .flatMap((name) => lines(readFileSync(join(data, `obf/fforum-${name}.obf`), "utf8")))
    .slice(first - 1, last);
  const run = engine(["solve", "-", ...flags], positions.join("\n"), program);
  positions.forEach((position, index) => {
    const [move, score] = lines(run.stdout)[index].split(" ");
    const best = position.match(/:([+-]\d+)/)[1];
    const given = position.toLowerCase().match(new RegExp(`${move}:([+-]\\d+)`))?.[1];
    if (Number(score) !== Number(best) || Number(given) !== Number(best))
      throw new Error(`FFO ${first + index} is not ${move} ${score}`);
  });
  return { ...run, nodes: run.stderr.match(/\d+ nodes/)[0] };
}

/** The mean error of the played moves' values with that many squares empty, against the solver. */
function meanError(reviews, empties) {
  const judged = reviews
    .map(({ moves, turns }) => ({ moves, turn: turns[60 - empties] }))
    .filter(({ turn }) => turn);
  const after = judged.map(({ moves, turn }) => moves.slice(0, 2 * turn.ply));
  const solved = lines(engine(["solve", "-", "--threads", "2"], after.join("\n")).stdout);
  const errors = judged.map(({ turn }, index) => {
    const sign = replay("black", after[index]).turn === turn.color ? 1 : -1;
    return Math.abs(turn.score - turn.lost - sign * Number(solved[index].split(" ")[1]));
  });
  return errors.reduce((sum, error) => sum + error) / errors.length;
}

const tournamentGames = () =>
  lines(engine(["convert", ...wthor()]).stdout).filter((_, index) => index % 500 === 0);

/** The Elo ratings that best explain `matches`, with the first player at 0 (Zermelo's iteration). */
function fitRatings(matches) {
  const strength = new Map(matches.flatMap(({ players }) => players.map((player) => [player, 1])));
  for (let pass = 0; pass < 100_000; pass++) {
    for (const player of strength.keys()) {
      let [points, weight] = [0, 0];
      for (const { players, games, score } of matches.filter((match) => match.players.includes(player))) {
        points += games * (player === players[0] ? score : 1 - score);
        weight += games / (strength.get(players[0]) + strength.get(players[1]));
      }
      strength.set(player, points / weight);
    }
  }
  const [zero] = strength.values();
  return [...strength].map(([player, value]) => `${player}: ${Math.round(400 * Math.log10(value / zero))}`);
}

const scenarios = {
  perft: () => console.log(`perft 12: ${bestOf5(["perft", "12"]).seconds} s`),

  solve() {
    const rounds = Array.from({ length: 5 }, () => ({
      old: solveFfo(40, 49, [], released()),
      one: solveFfo(40, 49),
      two: solveFfo(40, 49, ["--threads", "2"]),
    }));
    for (const name of ["old", "one", "two"])
      console.log(
        `FFO 40-49, ${name}: ${spread(rounds.map((round) => round[name].elapsed))} s, ${rounds[0][name].nodes}`,
      );
    console.log(`against 1.0.0: ${spread(rounds.map(({ one, old }) => one.seconds / old.seconds))}`);
    console.log(`a second thread: ${spread(rounds.map(({ one, two }) => one.elapsed / two.elapsed))}`);
  },

  hard() {
    const { elapsed, nodes } = solveFfo(50, 59, ["--threads", "2", "--hash-bits", "24"]);
    console.log(`FFO 50-59, two threads: ${elapsed} s, ${nodes}`);
  },

  review() {
    const runs = tournamentGames().map((game) => engine(["review", "-", "--json"], game));
    console.log(`review, ${runs.length} games: ${spread(runs.map(({ seconds }) => seconds))} s`);
    const reviews = runs.map(({ stdout }) => JSON.parse(stdout));
    const guessed = reviews.flatMap(({ turns }) => turns.slice(36).filter(({ exact }) => !exact));
    console.log(`not exact from 24 empty squares: ${guessed.length} moves`);
    for (let empties = 22; empties <= 26; empties++)
      console.log(`mean error at ${empties} empty squares: ${meanError(reviews, empties).toFixed(2)} discs`);
  },

  async draft() {
    let cleanUp;
    const run = {
      after: (step) => {
        cleanUp = step;
      },
    };
    const client = await connect(run, await startServer(run, { args: ["--search-threads", "1"] }));
    const seconds = [];
    for (const moves of tournamentGames()) {
      const start = performance.now();
      client.send({ type: "review", moves });
      await client.next(
        "review",
        (review) => review.moves === moves && review.turns.length + review.draft.length > 0,
      );
      seconds.push((performance.now() - start) / 1000);
      await client.must({ type: "cancel_review" });
    }
    console.log(`a review's first values, from a server: ${spread(seconds)} s`);
    await cleanUp();
  },

  strength() {
    const match = [
      "match",
      "engine",
      `gtp:${released()} gtp --move-ms 100`,
      "--move-ms",
      "100",
      "--games",
      "400",
    ];
    console.log(`against 1.0.0: ${engine(match).stdout.trim()}`);
  },

  /** 1.0.0 has its levels only in its own matches, so it holds these. */
  "old-levels"() {
    for (let level = 1; level <= 8; level++) {
      const match = [
        "match",
        `${level}`,
        `gtp:${current} gtp --level ${level}`,
        "--games",
        level < 8 ? "1000" : "100",
      ];
      const result = engine(match, "", released()).stdout.trim();
      const elo = 400 * Math.log10(100 / Number.parseFloat(result) - 1);
      console.log(`level ${level}: ${elo.toFixed(0)} Elo above 1.0.0, which scored ${result}`);
    }
  },

  convert() {
    for (const times of [1, 50]) {
      const { seconds, mib, stdout } = bestOf5(["convert", ...Array(times).fill(wthor()).flat()]);
      const games = lines(stdout).length;
      console.log(`convert, ${games} games: ${Math.round(games / seconds)} a second, ${mib} MiB`);
    }
  },

  /** For engine/tool/rating.hpp. Level 8 wins every game against level 7, so a player between them links the two. */
  anchors() {
    const ladder = ["random", "1", "2", "3", "4", "5", "6", "7"];
    const pairings = [
      ...ladder.slice(1).map((player, below) => [ladder[below], player, 3000]),
      ...ladder.slice(2).map((player, below) => [ladder[below], player, 1000]),
      ["7", "engine", 600],
      ["engine", "8", 90],
    ];
    const matches = pairings.map(([first, second, games], seed) => {
      const flags = ["--games", games, "--depth", 9, "--seed", seed];
      const result = engine(["match", first, second, ...flags]).stdout.trim();
      console.log(`${first} v ${second}: ${result}`);
      return { players: [first, second], games, score: Number.parseFloat(result) / 100 };
    });
    console.log(fitRatings(matches).join(", "));
  },

  rate() {
    const folder = scratchFolder();
    const bot = join(folder, "corners.py");
    writeFileSync(bot, readFileSync(join(root, "docs/bots.md"), "utf8").match(/```python\n(.*?)```/s)[1]);
    [[`codingame:python3 ${bot}`], ["engine", "--depth", 13]].forEach((player, index) => {
      const { stdout, elapsed } = engine([
        "rate",
        ...player,
        "--json",
        "--save",
        join(folder, `${index}.pgn`),
      ]);
      const { games, rating, error } = JSON.parse(stdout);
      console.log(`rate ${player.join(" ")}: ${games} games in ${elapsed} s, ${rating} +/- ${error}`);
    });
  },

  levels() {
    for (let level = 1; level <= 8; level++) {
      const below = level === 1 ? "random" : `${level - 1}`;
      console.log(
        `level ${level} v ${below}: ${engine(["match", `${level}`, below, "--games", "200"]).stdout.trim()}`,
      );
    }
  },
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenarios)) {
  if (!scenarios[name]) throw new Error(`the scenarios are: ${Object.keys(scenarios).join(", ")}`);
  await scenarios[name]();
}
