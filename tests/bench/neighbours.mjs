// What honest players notice of a neighbour's floods: `node tests/bench/neighbours.mjs [PATTERN]`.
// Each flood meets a fresh copy of one site, with the default limits and 512 MiB. See docs/performance.md.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { get } from "node:http";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ENDGAME } from "../support/endgame.mjs";
import { Program, root, Server } from "../support/programs.mjs";
import { makeSite, register, tokenOf } from "./crowded-site.mjs";
import { CLOCK, FLOODS, PASSWORD } from "./floods.mjs";
import { Line, Table, timeOf, times } from "./line.mjs";

const LONGEST_WAIT_MS = 250;
const CAP_BYTES = 512 * 2 ** 20;
const wanted = new RegExp(process.argv[2] ?? "");

const peakMib = ({ program }) =>
  Math.round(readFileSync(`/proc/${program.child.pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1] / 1024);
const resetPeak = ({ program }) => writeFileSync(`/proc/${program.child.pid}/clear_refs`, "5");

/** Plays and reconnects until it is stopped, and keeps the longest waits. */
class HonestPair {
  move = 0;
  hello = 0;
  #isOn = true;

  async start(port, from) {
    const lines = await times(2, () => Line.connect(port, {}, from));
    this.table = await new Table(...lines).start({ clock: CLOCK });
    const repeat = async (figure, step, between = () => {}) => {
      while (this.#isOn) {
        const time = await timeOf(step);
        this[figure] = Math.max(this[figure], time);
        await between();
        await sleep(25);
      }
    };
    const reconnect = async () => (await Line.connect(port, { token: tokenOf(lines[0]) }, from)).close();
    this.loops = Promise.all([
      repeat(
        "move",
        () => this.table.move(),
        () => this.table.state.result && this.table.rematch(),
      ),
      repeat("hello", reconnect),
    ]).catch((failure) => {
      console.log(`an honest player failed: ${failure.message}`);
      this.move = this.hello = Number.POSITIVE_INFINITY;
    });
    return this;
  }

  stop() {
    this.#isOn = false;
    return this.loops;
  }
}

/** One pair shares the flood's address, and one does not. */
async function beside(site, work) {
  const server = new Server({ args: site.args });
  cpSync(site.data, server.data, { recursive: true });
  // Or the first moves would wait for the copy to reach the disk.
  execFileSync("sync", ["--file-system", server.data]);
  const { port, program } = await server.start();
  execFileSync("prlimit", ["--pid", String(program.child.pid), `--data=${CAP_BYTES}`]);
  const pairs = await Promise.all(
    ["127.0.0.1", "127.0.0.2"].map((from) => new HonestPair().start(port, from)),
  );
  await pairs[0].table.lines[0].must({ type: "evaluate", position: ENDGAME.position });
  resetPeak(server);

  const outcome = await work({ ...site, port, game: pairs[0].table.game });
  await sleep(300);
  await Promise.all(pairs.map((pair) => pair.stop()));
  const longest = (figure) => Math.round(Math.max(...pairs.map((pair) => pair[figure])));
  const figures = {
    move_ms: longest("move"),
    hello_ms: longest("hello"),
    peak_mib: program.exit ? Number.POSITIVE_INFINITY : peakMib(server),
    outcome,
  };
  await server.stop("SIGKILL");
  rmSync(server.data, { recursive: true });
  return figures;
}

async function flood(name, site) {
  const program = new Program(process.execPath, [
    join(root, "tests/bench/floods.mjs"),
    name,
    JSON.stringify(site),
  ]);
  return (await program.ended()) === 0
    ? program.stdout.trim()
    : `broke off: ${program.stderr.match(/^\w*Error.*/m)}`;
}

/** They open the site, register, play a round, chat and ask for reviews, all at once. Any refusal throws. */
async function classOf100({ port }) {
  const download = (path) =>
    new Promise((resolve, reject) => {
      get({ host: "127.0.0.1", port, path, agent: false }, (response) =>
        response.resume().on("end", () => resolve(response.statusCode)),
      ).on("error", reject);
    });
  const pupils = await times(100, async (index) => {
    for (let file = 0; file < 35; file++) assert.equal(await download("/"), 200);
    const line = await register(port, `Pupil ${index}`);
    for (const type of ["watch_lobby", "list_games", "list_tournaments", "leaderboard"])
      await line.must({ type });
    return line;
  });
  const teacher = await register(port, "Teacher");
  await teacher.must({ type: "create_tournament", name: "Class", clock: CLOCK });
  const { tournament } = teacher.last.tournament;
  await Promise.all(
    pupils.flatMap((line) => ["watch_tournament", "enter"].map((type) => line.must({ type, tournament }))),
  );
  const reviews = await times(50, async (index) => {
    const table = await new Table(pupils[index], pupils[99 - index]).start({ clock: CLOCK, rated: true });
    while (!table.state.result) await table.move();
    const { game } = table;
    for (const line of table.lines) await line.must({ type: "chat", game, text: "Good game" });
    return table.lines.map((line) => line.must({ type: "review", game }));
  });
  // A refusal comes at once, and the reviews themselves take minutes.
  await Promise.race([Promise.all(reviews.flat()), sleep(1000)]);
  return "no limit met";
}

async function twoBots({ port }) {
  const table = new Table(...(await times(2, () => Line.connect(port))));
  let moves = 0;
  for (const end = performance.now() + 15_000; performance.now() < end; ) {
    for (await table.start({ clock: CLOCK }); !table.state.result; moves++) await table.move();
  }
  return `no limit met in ${moves} moves`;
}

async function quietly({ port }) {
  await Line.connect(port, { name: "Member 0", password: PASSWORD });
  await sleep(2000);
  return "one login";
}

const site = await makeSite();
const quiet = await beside(site, quietly);
const runs = {
  quiet: async () => quiet,
  "quiet, without a login": () => beside(site, () => sleep(2000, "")),
  "a class of 100": () => beside(site, classOf100),
  "two bots": () => beside(site, twoBots),
  ...Object.fromEntries(
    Object.keys(FLOODS).map((name) => [name, () => beside(site, (copy) => flood(name, copy))]),
  ),
};
const columns = (...cells) =>
  cells.map((cell, index) => (index === 0 ? cell.padEnd(32) : String(cell).padStart(8))).join(" ");
console.log(columns("", "move_ms", "hello_ms", "peak_mib"));
const missed = [];
for (const [name, run] of Object.entries(runs).filter(([name]) => wanted.test(name) || name === "quiet")) {
  const { move_ms, hello_ms, peak_mib, outcome } = await run();
  console.log(`${columns(name, move_ms, hello_ms, peak_mib)}  ${outcome}`);
  if (
    Math.max(move_ms, hello_ms) > LONGEST_WAIT_MS ||
    peak_mib >= 2 * quiet.peak_mib ||
    outcome.startsWith("broke off")
  )
    missed.push(name);
}
console.log(
  missed.length > 0
    ? `Missed: ${missed.join("; ")}`
    : `No wait was over ${LONGEST_WAIT_MS} ms, and no peak twice the quiet one.`,
);
process.exit(missed.length > 0 ? 1 : 0);
