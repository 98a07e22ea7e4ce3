// An arena at two sizes: `node tests/bench/arena.mjs [PLAYERS...]`. All its players follow it, and play whole games.
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { Server } from "../support/programs.mjs";
import { PASSWORD } from "./floods.mjs";
import { Line, times } from "./line.mjs";

const WARM_UP_MS = 20_000;
const MEASURED_MS = 60_000;
/** Games take about 20 s, and each pair has a pace of its own, so that they do not all end together. */
const thinkingTime = () => 150 + Math.random() * 350;

const cpuSeconds = (pid) => {
  const [user, system] = readFileSync(`/proc/${pid}/stat`, "utf8").split(" ").slice(13, 15).map(Number);
  return (user + system) / 100;
};

/** It notes each wait from the end of a game to the start of the next. */
async function player(port, tournament, figures) {
  const line = await Line.connect(port);
  let [color, pace, freeSince] = [null, 0, null];
  line.socket.on("message", (data) => {
    figures.bytes += data.length;
  });
  line.onMessage = (message) => {
    const { type, game, turn, legal, result } = message;
    if (type === "game_started") {
      if (freeSince) figures.waits.push(performance.now() - freeSince);
      [color, pace, freeSince] = [message.color, thinkingTime(), null];
      line.ask({ type: "join", game });
    } else if (type === "state" && result) {
      freeSince = performance.now();
      line.ask({ type: "leave", game });
    } else if (type === "state" && turn === color) {
      setTimeout(
        () => line.ask({ type: "move", game, square: legal[Math.floor(Math.random() * legal.length)] }),
        pace,
      );
    }
  };
  await line.must({ type: "watch_tournament", tournament });
  await line.must({ type: "enter", tournament });
  return { line, waitingFor: () => (freeSince ? performance.now() - freeSince : 0) };
}

async function measure(count) {
  const server = await new Server({ args: ["--no-rate-limits"] }).start();
  const director = await Line.connect(server.port, { name: "Dee", password: PASSWORD, register: true });
  await director.must({
    type: "create_tournament",
    name: "Arena",
    system: "arena",
    duration_ms: 600_000,
    clock: { initial_ms: 180_000 },
  });
  const { tournament } = director.last.tournament;
  const figures = { bytes: 0, waits: [] };
  const began = performance.now();
  const players = await times(count, () => player(server.port, tournament, figures));
  const entering = performance.now() - began;
  await director.must({ type: "direct_tournament", tournament, action: "start" });
  await sleep(WARM_UP_MS);

  Object.assign(figures, { bytes: 0, waits: [] });
  const { pid } = server.program.child;
  const cpuBefore = cpuSeconds(pid);
  await sleep(MEASURED_MS);
  const waits = figures.waits.sort((a, b) => a - b);
  const outcome = {
    enter_all_ms: Math.round(entering),
    waits: waits.length,
    median_wait_ms: Math.round(waits[waits.length >> 1]),
    longest_wait_ms: Math.round(Math.max(waits.at(-1), ...players.map(({ waitingFor }) => waitingFor()))),
    bytes_a_second_each: Math.round((figures.bytes / count / MEASURED_MS) * 1000),
    cores: Number((((cpuSeconds(pid) - cpuBefore) / MEASURED_MS) * 1000).toFixed(2)),
  };
  for (const { line } of [...players, { line: director }]) line.close();
  await server.stop();
  return outcome;
}

const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [100, 1000];
const outcomes = {};
for (const count of sizes) outcomes[count] = await measure(count);
console.table(outcomes);
const [small, large] = [sizes[0], sizes.at(-1)];
const ratio = outcomes[large].bytes_a_second_each / outcomes[small].bytes_a_second_each;
console.log(`bytes to each, ${large} players / ${small}: ${ratio.toFixed(2)}`);
