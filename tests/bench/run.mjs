// The benchmarks of docs/performance.md: `node tests/bench/run.mjs [--rounds N] [--against SERVER] [SCENARIO...]`.
// Within a scenario the variants take turns, and each figure is the median of its rounds, with their range.
import { once } from "node:events";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { autoplay } from "../support/autoplay.mjs";
import { Client } from "../support/client.mjs";
import { binary, Program, root, Server, scratchFolder } from "../support/programs.mjs";

const { values, positionals } = parseArgs({
  options: {
    rounds: { type: "string", default: "5" },
    "soak-seconds": { type: "string", default: "600" },
    against: { type: "string" },
  },
  allowPositionals: true,
});

const median = (numbers) => [...numbers].sort((a, b) => a - b)[numbers.length >> 1];
const rounded = (number) => Number(number.toPrecision(3));
const spread = (numbers) =>
  `${rounded(median(numbers))} (${rounded(Math.min(...numbers))}-${rounded(Math.max(...numbers))})`;
const folderMib = (folder) =>
  readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) / 2 ** 20;
const residentMib = (pid) =>
  Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmRSS:\s+(\d+)/)[1]) / 1024;

async function startOurs(args = [], data = scratchFolder(), command = undefined) {
  // A first start would back up, and another build may not know the setting.
  const env = command ? {} : { OTHELLO_NO_BACKUPS: "true" };
  const server = await new Server({ args: ["--no-rate-limits", ...args], data, command, env }).start();
  return { port: server.port, program: server.program, data };
}

/** Fifty players who answer the computer at once, and start another game when one ends. */
async function startWithComputerGames() {
  const server = await startOurs();
  for (let count = 0; count < 50; count++) {
    const client = autoplay(new Client(`ws://127.0.0.1:${server.port}/ws`));
    const challenge = () => client.send({ type: "create", computer: 8, balanced: true });
    await once(client.socket, "open");
    client.send({ type: "hello", protocol: 1 });
    challenge();
    client.socket.on("message", () => client.received.at(-1).result && challenge());
  }
  return server;
}

async function startBaseline() {
  const program = new Program(process.execPath, [join(root, "tests/bench/baseline.mjs")]);
  return { port: (await program.waitFor(/:(\d+) /))[1], program };
}

function startLoad({ port, program }, flags) {
  return new Program(binary("othello-load"), `--port ${port} --pid ${program.child.pid} ${flags}`.split(" "));
}

async function succeed(program) {
  if (!program.exit) await once(program.child, "close");
  if (program.exit.code !== 0) throw new Error(program.stderr);
  return program.stdout;
}

const figuresOf = async (load) => JSON.parse((await succeed(load)).trim().split("\n").at(-1));

/** One round on a fresh server. `crowd` gives the flags of a second generator, once the games are under way. */
async function measure(start, flags, crowd) {
  const server = await start();
  const load = startLoad(server, flags);
  const [, game] = await load.waitFor(/"game":"(\w*)"/);
  const watchers = crowd && startLoad(server, `${crowd(game)} --seconds 300`);
  const figures = await figuresOf(load);
  if (watchers && (watchers.exit || !watchers.stdout))
    throw new Error(`the crowd failed: ${watchers.stderr}`);
  await watchers?.stop();
  await server.program.stop();
  if (server.data) rmSync(server.data, { recursive: true });
  return figures;
}

/** The slowest answer counts, the first included. Player 0 has 50,000 games. */
async function timeRatingPages(data) {
  const { port, program } = await startOurs([], data);
  await (await fetch(`http://127.0.0.1:${port}/healthz`)).text();
  const figures = {};
  for (const [name, route] of Object.entries({
    leaderboard: () => "leaderboard",
    profile: (number) => `members/Player%20${number * 499}`,
  })) {
    const times = [];
    for (let number = 0; number < 200; number++) {
      const began = performance.now();
      const answer = await (await fetch(`http://127.0.0.1:${port}/api/v1/${route(number)}`)).json();
      times.push(performance.now() - began);
      if (!(answer.leaders ?? answer.games)?.length) throw new Error(JSON.stringify(answer));
    }
    figures[name] = { median_ms: rounded(median(times)), slowest_ms: rounded(Math.max(...times)) };
  }
  console.table(figures);
  await program.stop();
}

async function compare(columns, variants) {
  const results = new Map(Object.keys(variants).map((name) => [name, []]));
  for (let round = 0; round < Number(values.rounds); round++) {
    for (const [name, runs] of results) runs.push(await variants[name]());
  }
  const figures = (name, column) => results.get(name).map((run) => run[column]);
  const row = (name) => Object.fromEntries(columns.map((column) => [column, spread(figures(name, column))]));
  console.table(Object.fromEntries([...results.keys()].map((name) => [name, row(name)])));
  // Within each round, since the machine's speed drifts between rounds.
  return (column, over, under) => {
    const ratios = figures(over, column).map((figure, round) => figure / figures(under, column)[round]);
    console.log(`${column}, ${over} / ${under}: ${spread(ratios)}`);
  };
}

const usual = ["moves_per_second", "cpu_us_per_move", "cores", "resident_mib", "p50_ms", "p99_ms"];

const scenarios = {
  async saturated() {
    if (values.against) {
      const ratio = await compare(usual, {
        this: () => measure(startOurs, "--games 1000"),
        other: () => measure(() => startOurs([], scratchFolder(), values.against), "--games 1000"),
      });
      for (const column of ["cpu_us_per_move", "moves_per_second"]) ratio(column, "this", "other");
      return;
    }
    const ratio = await compare(usual, {
      "Node ws": () => measure(startBaseline, "--games 1000 --warm-up 3"),
      "in memory": () => measure(() => startOurs(["--in-memory"]), "--games 1000"),
      stored: () => measure(startOurs, "--games 1000"),
    });
    ratio("cpu_us_per_move", "stored", "Node ws");
    ratio("cpu_us_per_move", "stored", "in memory");
  },

  async growth() {
    const ratio = await compare(usual, {
      "9,000 games": () => measure(startOurs, "--games 9000"),
      "900 games": () => measure(startOurs, "--games 900"),
    });
    ratio("cpu_us_per_move", "9,000 games", "900 games");
  },

  /** Of all threads, by perf, which needs root or a low `perf_event_paranoid`. Games' starts and ends count too. */
  syscalls: () =>
    compare(["calls_per_move", "sendto", "recvfrom"], {
      async "1,000 games"() {
        const server = await startOurs();
        const load = startLoad(server, "--games 1000 --seconds 6");
        await load.waitFor(/measuring/);
        const events = "raw_syscalls:sys_enter,syscalls:sys_enter_sendto,syscalls:sys_enter_recvfrom";
        const flags = `stat -x, -e ${events} -p ${server.program.child.pid} -- sleep 6`;
        const counter = new Program("perf", flags.split(" "));
        await succeed(counter);
        const moves = 6 * (await figuresOf(load)).moves_per_second;
        await server.program.stop();
        const [calls_per_move, sendto, recvfrom] = counter.stderr.match(/^\d+(?=,)/gm).map((n) => n / moves);
        return { calls_per_move, sendto, recvfrom };
      },
    }),

  idle: () =>
    compare(["kib_per_connection"], {
      async "10,000 idle"() {
        const { resident_mib, empty_mib } = await measure(startOurs, "--crowd 10000 --seconds 1");
        return { kib_per_connection: ((resident_mib - empty_mib) * 1024) / 10_000 };
      },
    }),

  steady: () =>
    compare(usual, { "9,000 games": () => measure(startOurs, "--games 9000 --rate 10000 --seconds 12") }),

  async spectators() {
    const flags = "--games 1 --rate 2 --play-out --warm-up 3 --seconds 12";
    const ratio = await compare(["cores", "p50_ms", "p90_ms"], {
      unwatched: () => measure(startOurs, flags),
      "5,000 watching": () => measure(startOurs, flags, (game) => `--crowd 5000 --watch ${game}`),
    });
    ratio("p50_ms", "5,000 watching", "unwatched");
  },

  async computer() {
    const flags = "--games 1 --rate 20 --play-out --warm-up 2 --seconds 8";
    const ratio = await compare(["cores", "p50_ms", "p90_ms"], {
      alone: () => measure(startOurs, flags),
      "50 level-8 games": () => measure(startWithComputerGames, flags),
    });
    ratio("p50_ms", "50 level-8 games", "alone");
  },

  async lobby() {
    const flags = (games) => `--games ${games} --rate 4000 --public`;
    const lobby = () => "--crowd 1000 --watch lobby";
    await compare(["cores", "p50_ms", "p99_ms", "return_seconds"], {
      "1,000 games": () => measure(startOurs, flags(1000)),
      "1,000 games, lobby": () => measure(startOurs, flags(1000), lobby),
      "8,000 games": () => measure(startOurs, flags(8000)),
      "8,000 games, lobby": () => measure(startOurs, flags(8000), lobby),
      "the same, 5,000 drop": () => measure(startOurs, `${flags(8000)} --drop 5000 --seconds 1`, lobby),
    });
  },

  /** Each start follows a SIGKILL under load, so the journal has to be read too. */
  async startup() {
    const data = scratchFolder();
    await succeed(new Program(binary("othello-fill"), [data]));
    console.log(`bytes of disk a game: ${Math.round((folderMib(data) * 2 ** 20) / 1_010_000)}`);
    await compare(["ready_seconds", "resident_mib", "cpu_us_per_move"], {
      async "1,000,000 finished, 10,000 live"() {
        const busy = await startOurs([], data);
        const { cpu_us_per_move } = await figuresOf(startLoad(busy, "--games 1000 --seconds 4"));
        await busy.program.stop("SIGKILL");
        const began = performance.now();
        const { port, program } = await startOurs([], data);
        if (!(await fetch(`http://127.0.0.1:${port}/readyz`)).ok) throw new Error("not ready");
        const figures = {
          ready_seconds: (performance.now() - began) / 1000,
          resident_mib: residentMib(program.child.pid),
        };
        await program.stop();
        return { ...figures, cpu_us_per_move };
      },
    });
    await timeRatingPages(data);
  },

  /** Memory is read once the server has twice looked for what is due, and has stored the reminders that were. */
  async slow() {
    const variants = {};
    for (const count of [0, 100_000]) {
      const data = scratchFolder();
      await succeed(
        new Program(binary("othello-fill"), [data, ...`--finished 0 --live 0 --slow ${count}`.split(" ")]),
      );
      variants[`${count} slow games`] = async () => {
        const began = performance.now();
        const { port, program } = await startOurs([], data);
        if (!(await fetch(`http://127.0.0.1:${port}/readyz`)).ok) throw new Error("not ready");
        const ready_seconds = (performance.now() - began) / 1000;
        await sleep(22_000);
        const resident_mib = residentMib(program.child.pid);
        await program.stop("SIGKILL");
        return { ready_seconds, resident_mib };
      };
    }
    const ratio = await compare(["ready_seconds", "resident_mib"], variants);
    for (const column of ["ready_seconds", "resident_mib"])
      ratio(column, "100000 slow games", "0 slow games");
  },

  async neighbours() {
    const program = new Program(process.execPath, [join(root, "tests/bench/neighbours.mjs")]);
    program.child.stdout.pipe(process.stdout);
    await succeed(program);
  },

  async pairing() {
    console.log(await succeed(new Program(binary("othello-pairing"), [])));
  },

  async soak() {
    const seconds = Number(values["soak-seconds"]);
    const server = await startOurs();
    const { pid } = server.program.child;
    const load = startLoad(
      server,
      `--games 1000 --rate 3000 --public --churn 50 --warm-up 1 --seconds ${seconds + 2}`,
    );
    const samples = {};
    for (let tenth = 1; tenth <= 10; tenth++) {
      await sleep(100 * seconds);
      const sql = "SELECT coalesce(sum(length(records)), 0) FROM journal";
      const journal = await succeed(
        new Program("sqlite3", ["-readonly", join(server.data, "othello.db"), sql]),
      );
      samples[`${(tenth * seconds) / 10} s`] = {
        resident_mib: rounded(residentMib(pid)),
        descriptors: readdirSync(`/proc/${pid}/fd`).length,
        journal_mib: rounded(Number(journal) / 2 ** 20),
        wal_mib: rounded(statSync(join(server.data, "othello.db-wal")).size / 2 ** 20),
        data_mib: rounded(folderMib(server.data)),
      };
    }
    console.table(samples);
    console.log(await figuresOf(load));
    await server.program.stop();
  },
};

for (const name of positionals.length > 0 ? positionals : Object.keys(scenarios)) {
  if (!scenarios[name]) throw new Error(`the scenarios are: ${Object.keys(scenarios).join(", ")}`);
  console.log(`\n${name}`);
  await scenarios[name]();
}
