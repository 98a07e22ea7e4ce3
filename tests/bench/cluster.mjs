// The benchmarks of docs/scaling.md: `node tests/bench/cluster.mjs [cpu] [failover] [starved]`.
import { EventEmitter } from "node:events";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "../support/client.mjs";
import { Cluster } from "../support/cluster.mjs";
import { binary, Program, until } from "../support/programs.mjs";
import { Roamer } from "../support/roamer.mjs";

const ROUNDS = Number(process.env.ROUNDS ?? 3);
const SECONDS = 10;
const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const proc = (pid, file) => readFileSync(`/proc/${pid}/${file}`, "utf8");
const pidOf = (program) => program.child.pid;

/** Of a process and its children, living or not. */
function cpuSeconds(pid) {
  const own = sum(proc(pid, "stat").split(") ")[1].split(" ").slice(11, 15).map(Number)) / 100;
  return own + sum(proc(pid, `task/${pid}/children`).split(" ").filter(Boolean).map(cpuSeconds));
}

async function measureCpu(count, games, rate) {
  const cluster = await new Cluster().start(count);
  const { nodes, postgres, nats, database } = cluster;
  const sample = () => ({
    nodes_us: sum(nodes.map(({ program }) => cpuSeconds(pidOf(program)))) * 1e6,
    postgres_us: cpuSeconds(pidOf(postgres.server)) * 1e6,
    nats_us: cpuSeconds(pidOf(nats.server)) * 1e6,
    wal_bytes: Number(postgres.sql(database, "SELECT pg_current_wal_lsn() - '0/0'")),
    nats_bytes: Number(proc(pidOf(nats.server), "io").match(/rchar: (\d+)/)[1]),
  });
  const residentKib = () =>
    sum(nodes.map(({ program }) => Number(proc(pidOf(program), "status").match(/VmRSS:\s+(\d+)/)[1])));
  const emptyKib = residentKib();
  const flags = `--games ${games} --rate ${rate} --warm-up 3 --seconds ${SECONDS + 1} --port ${nodes.map(({ port }) => port).join(" ")}`;
  const load = new Program(binary("othello-load"), flags.split(" "));
  await load.waitFor(/measuring/);
  const before = sample();
  const began = performance.now();
  await sleep(1000 * SECONDS);
  const after = sample();
  const seconds = (performance.now() - began) / 1000;
  const kib_per_player = (residentKib() - emptyKib) / (2 * games);
  if ((await load.ended()) !== 0) throw new Error(load.stderr);
  await cluster.stop();
  const { moves_per_second, p50_ms, p99_ms } = JSON.parse(load.stdout.trim().split("\n").at(-1));
  const perMove = Object.keys(after).map((key) => [
    key,
    (after[key] - before[key]) / (moves_per_second * seconds),
  ]);
  return { moves_per_second, ...Object.fromEntries(perMove), kib_per_player, p50_ms, p99_ms };
}

/** Twelve guests, a third of them on each node, who share `count` games. */
async function startGames({ nodes }, count, mayMove, isAway = () => false) {
  const cleanUps = [];
  const guests = [];
  for (let number = 0; number < 12; number++)
    guests.push(await connect({ after: (step) => cleanUps.push(step) }, nodes[number % 3]));
  for (let number = 0; number < count; number++) {
    const { game } = await guests[number % 12].must({ type: "create", clock: { initial_ms: 900_000 } });
    await guests[(number + 1) % 12].must({ type: "join", game });
  }
  for (const step of cleanUps) step();

  const roamers = guests.map(
    ({ welcome }, number) =>
      new Roamer(welcome.token, () => nodes[number % 3 || (isAway() ? 1 + (number % 2) : 0)], mayMove),
  );
  const end = () => {
    for (const roamer of roamers) roamer.end();
  };
  return { roamers, end };
}

/** The longest that any of 300 games waits for its next move, when the first node gets `signal`. */
async function measurePause(signal) {
  const cluster = await new Cluster().start(3);
  const { nodes } = cluster;
  let lastPly = 4;
  let isAway = false;
  const progress = new EventEmitter();
  const { roamers, end } = await startGames(
    cluster,
    300,
    ({ ply }) => ply < lastPly,
    () => isAway,
  );
  for (const roamer of roamers) roamer.on("change", () => progress.emit("change"));
  const haveArrived = () =>
    roamers.every(
      ({ states }) => states.size === 50 && [...states.values()].every(({ ply }) => ply >= lastPly),
    );
  await until(progress, haveArrived, () => cluster.logs());
  const began = performance.now();
  isAway = true;
  await nodes[0].stop(signal);
  lastPly += 1;
  for (const roamer of roamers) roamer.playOn();
  await until(progress, haveArrived, () => cluster.logs());
  const seconds = (performance.now() - began) / 1000;
  end();
  await cluster.stop();
  return { seconds };
}

/** The first node runs for only `share` of each `period`, under more load than it can then carry. */
async function measureStarved(period, share) {
  const cluster = await new Cluster().start(3);
  const { nodes } = cluster;
  const { roamers, end } = await startGames(cluster, 1800, () => true);
  const marks = nodes.map(({ program }) => program.stderr.length);
  const statesSeen = () => sum(roamers.map(({ seen }) => seen.length));
  const before = statesSeen();
  const began = performance.now();
  while (performance.now() - began < 20_000) {
    nodes[0].program.child.kill("SIGSTOP");
    await sleep(period * (1 - share));
    nodes[0].program.child.kill("SIGCONT");
    await sleep(period * share);
  }
  const logged = (pattern) =>
    sum(nodes.map(({ program }, index) => program.stderr.slice(marks[index]).split(pattern).length - 1));
  const figures = {
    moves: (statesSeen() - before) / 2,
    moves_of_shards: logged("of 64 shards"),
    broken_links: logged("out of touch"),
  };
  end();
  await cluster.stop();
  return figures;
}

async function compare(variants) {
  const runs = Object.fromEntries(Object.keys(variants).map((name) => [name, []]));
  for (let round = 0; round < ROUNDS; round++) {
    for (const name in runs) runs[name].push(await variants[name]());
  }
  const medians = (rows) =>
    Object.fromEntries(
      Object.keys(rows[0]).map((key) => [key, Number(median(rows.map((row) => row[key])).toPrecision(3))]),
    );
  console.table(Object.fromEntries(Object.entries(runs).map(([name, rows]) => [name, medians(rows)])));
}

const scenarios = {
  cpu: () =>
    compare({
      "1 node": () => measureCpu(1, 3000, 1500),
      "2 nodes": () => measureCpu(2, 3000, 1500),
      "3 nodes": () => measureCpu(3, 3000, 1500),
      "1 node, busier": () => measureCpu(1, 3000, 6000),
      "2 nodes, busier": () => measureCpu(2, 3000, 3000),
    }),
  starved: () =>
    compare({
      "1% of 500 ms": () => measureStarved(500, 0.01),
      "5% of 100 ms": () => measureStarved(100, 0.05),
      "5% of 2 s": () => measureStarved(2000, 0.05),
    }),
  failover: () => compare({ SIGTERM: () => measurePause("SIGTERM"), SIGKILL: () => measurePause("SIGKILL") }),
};
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(scenarios))
  await scenarios[name]();
