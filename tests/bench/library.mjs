// The library at the size of WTHOR and at ten times that: adding it, the disk, the explorer, and play meanwhile.
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { startGame } from "../support/client.mjs";
import { HALVED_BLUNDER } from "../support/endgame.mjs";
import { Postgres } from "../support/postgres.mjs";
import { binary, Program, root, Server, scratchFolder } from "../support/programs.mjs";

const WTHOR = join(root, "../shared/data/wthor-all");
if (!existsSync(WTHOR)) {
  console.log("Skipped: it needs the optional test data.");
  process.exit(0);
}
const files = readdirSync(WTHOR)
  .filter((name) => name.endsWith(".wtb"))
  .map((name) => join(WTHOR, name));
const convert = (format) =>
  execFileSync(binary("othello-engine"), ["convert", ...files, "--to", format], {
    maxBuffer: 2 ** 29,
    stdio: "pipe",
  }).toString();
const quantile = (values, share) =>
  [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];
const ms = (value) => `${value.toFixed(2)} ms`;

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The same games under other names, so that none is skipped. */
function copiesOf(times) {
  const games = convert("json")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const file = join(scratchFolder(), "copies.json");
  for (let copy = 1; copy < times; copy++) {
    const renamed = ({ black, white, event, date, moves, result }) =>
      JSON.stringify({ black: `${black} ${copy}`, white, event, date, moves, result });
    appendFileSync(file, `${games.map(renamed).join("\n")}\n`);
  }
  return file;
}

/** How long each move waits for its answer, in one game after another. */
async function playUntil(server, isOver) {
  const waits = [];
  const { game: first, white, black } = await startGame({ after() {} }, server, { first: "black" });
  for (let game = first; !isOver(waits); ) {
    for (const square of HALVED_BLUNDER.match(/../g)) {
      const mover = { white, black }[(await black.latest("state")).turn];
      waits.push(await timed(() => mover.must({ type: "move", game, square })));
    }
    for (const client of [white, black]) {
      await client.must({ type: "leave", game });
      client.received.length = 0;
    }
    ({ game } = await white.must({ type: "create", color: "white", first: "black" }));
    await black.must({ type: "join", game });
  }
  await Promise.all([white.close(), black.close()]);
  return `median ${ms(quantile(waits, 0.5))}, 99% ${ms(quantile(waits, 0.99))}, worst ${ms(quantile(waits, 1))}`;
}

/** Each question counts with the median of five answers. */
async function ask(server, paths) {
  const times = [];
  for (const path of paths) {
    const get = async () => {
      const response = await fetch(server.url + path);
      if (!response.ok) throw new Error(`${path}: ${await response.text()}`);
      await response.text();
    };
    const tries = [];
    while (tries.length < 5) tries.push(await timed(get));
    times.push(quantile(tries, 0.5));
  }
  return `median ${ms(quantile(times, 0.5))}, worst ${ms(quantile(times, 1))} of ${paths.length}`;
}

async function measure(title, sources, args = []) {
  const server = await new Server({ args: [...args, "--no-rate-limits"] }).start();
  console.log(`\n${title}`);
  console.log(`  a move, alone: ${await playUntil(server, (waits) => waits.length >= 1200)}`);
  const command = [binary("othello-server"), "--data", server.data, ...args, "library", "add", ...sources];
  const adding = new Program("/usr/bin/time", ["-f", "%e s, %M KiB", ...command]);
  console.log(`  a move, while adding: ${await playUntil(server, () => adding.exit)}`);
  const count = Number(adding.stdout.match(/has (\d+)/)[1]);
  console.log(`  ${count} games added in ${adding.stderr.trim().split("\n").at(-1)}`);
  const bytes = readdirSync(server.data).reduce(
    (sum, name) => sum + statSync(join(server.data, name)).size,
    0,
  );
  if (args.length === 0) console.log(`  disk: ${Math.round(bytes / count)} bytes a game`);

  const explore = (filter) => lines.map((moves) => `/api/v1/explorer?moves=${moves}${filter}`);
  console.log(
    `  /healthz: ${await ask(
      server,
      lines.map(() => "/healthz"),
    )}`,
  );
  console.log(`  explorer: ${await ask(server, explore(""))}`);
  const filters = [
    "&player=tamenori&color=white",
    "&player=s+m&from_year=1990",
    "&from_year=2000&to_year=2019",
  ];
  console.log(`  with a filter: ${await ask(server, filters.flatMap(explore))}`);
  const searches = [
    "",
    "player=s",
    "player=takanashi&event=world",
    "event=open&from_year=2000",
    "offset=100000",
  ];
  console.log(
    `  search: ${await ask(
      server,
      searches.map((query) => `/api/v1/library?${query}`),
    )}`,
  );
  await server.stop();
}

let transcripts;
const converting = await timed(() => {
  transcripts = convert("transcript").trim().split("\n");
});
console.log(`Reading and replaying the files, by convert: ${(converting / 1000).toFixed(2)} s`);
// The start and the commonest openings, which have the most games, and a position of each depth.
const lines = ["", "f5", "f5d6", "f5d6c3", "f5f6", "e3"].concat(
  Array.from({ length: 60 }, (_, ply) => transcripts[2000 * ply].slice(0, 2 * ply + 2)),
);

await measure("SQLite", files);
await measure("SQLite, ten times the games", [...files, copiesOf(10)]);
const postgres = new Postgres();
await postgres.create();
await measure("PostgreSQL", files, ["--database", postgres.database()]);
await postgres.stop();
