// The engine's benchmarks of docs/performance.md: `node tests/bench/engine.mjs [SCENARIO...]`.
// They need GNU time and ../shared/data.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { binary, root } from "../support/programs.mjs";

const data = join(root, "../shared/data");
const lines = (text) => text.split(/\r?\n/).filter(Boolean);
const wthor = () =>
  readdirSync(join(data, "wthor"))
    .filter((name) => name.endsWith(".wtb"))
    .map((name) => join(data, "wthor", name));

/** The CPU seconds are those of the whole process. */
function engine(args, input = "") {
  const command = ["-f", "%U %S %M", binary("othello-engine"), ...args];
  const run = spawnSync("/usr/bin/time", command, { input, encoding: "utf8", maxBuffer: 2 ** 30 });
  if (run.status !== 0) throw new Error(run.error ?? run.stderr);
  const [user, system, kib] = lines(run.stderr).at(-1).split(" ").map(Number);
  return { ...run, seconds: Number((user + system).toFixed(2)), mib: Math.round(kib / 102.4) / 10 };
}

const bestOf5 = (...run) =>
  Array.from({ length: 5 }, () => engine(...run)).sort((a, b) => a.seconds - b.seconds)[0];

const scenarios = {
  perft: () => console.log(`perft 12: ${bestOf5(["perft", "12"]).seconds} s`),

  solve() {
    const all = ["1-19", "20-39", "40-59"].flatMap((name) =>
      lines(readFileSync(join(data, `obf/fforum-${name}.obf`), "utf8")),
    );
    for (const [first, last] of [
      [20, 39],
      [40, 44],
      [45, 49],
    ]) {
      const positions = all.slice(first - 1, last);
      const { seconds, stdout, stderr } = bestOf5(["solve", "-"], positions.join("\n"));
      lines(stdout).forEach((line, index) => {
        const [move, score] = line.split(" ");
        const best = positions[index].match(/:([+-]\d+)/)[1];
        const given = positions[index].toLowerCase().match(new RegExp(`${move}:([+-]\\d+)`))?.[1];
        if (Number(score) !== Number(best) || Number(given) !== Number(best))
          throw new Error(`wrong: ${line}`);
      });
      console.log(`FFO ${first}-${last}: ${seconds} s, ${stderr.match(/\d+ nodes/)}`);
    }
  },

  review() {
    const games = lines(engine(["convert", ...wthor()]).stdout).filter((_, index) => index % 500 === 0);
    const seconds = games.map((game) => engine(["review", "-"], game).seconds).sort((a, b) => a - b);
    console.log(
      `review, ${games.length} games: median ${seconds[games.length >> 1]} s, longest ${seconds.at(-1)} s`,
    );
  },

  convert() {
    for (const times of [1, 50]) {
      const { seconds, mib, stdout } = bestOf5(["convert", ...Array(times).fill(wthor()).flat()]);
      const games = lines(stdout).length;
      console.log(`convert, ${games} games: ${Math.round(games / seconds)} a second, ${mib} MiB`);
    }
  },

  levels() {
    for (let level = 1; level <= 8; level++) {
      const below = level === 1 ? "random" : `${level - 1}`;
      console.log(
        `level ${level} v ${below}: ${engine(["match", `${level}`, below, "--games", "200"]).stdout.trim()}`,
      );
    }
  },

  rhino: () => console.log(engine(["match", "engine", "gtp:/usr/games/gtp-rhino -l 4 -b 0"]).stdout),
};

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenarios)) {
  if (!scenarios[name]) throw new Error(`the scenarios are: ${Object.keys(scenarios).join(", ")}`);
  scenarios[name]();
}
