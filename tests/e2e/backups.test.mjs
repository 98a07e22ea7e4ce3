// The backups that the server makes by itself.
import assert from "node:assert/strict";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { connect, startGame } from "../support/client.mjs";
import { administrator, register } from "../support/members.mjs";
import { binary, eventually, Program, scratchFolder, startServer } from "../support/programs.mjs";

const METRICS = ["--metrics", "127.0.0.1:0"];
const LAST_BACKUP = "othello_last_backup_timestamp_seconds";
const nameOf = (daysAgo) =>
  `othello-${new Date(Date.now() - daysAgo * 86_400_000).toISOString().slice(0, 10)}.db`;
const filesIn = (folder) => readdirSync(folder).sort();

async function metricsOf(server) {
  const [address] = await server.program.waitFor(/http:\S+\/metrics/);
  const lines = (await (await fetch(address)).text()).matchAll(/^(othello_\S+) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, name, value]) => [name, Number(value)]));
}

/** Resolves once the newest backup is from today. */
const backedUp = (server) =>
  eventually(async () => (await metricsOf(server))[LAST_BACKUP] > Date.now() / 1000 - 600);

async function command(data, ...args) {
  const program = new Program(binary("othello-server"), ["--data", data, ...args]);
  assert.equal(await program.ended(), 0, program.stdout + program.stderr);
  return program.stdout;
}

/** A stopped server that has made no backup, and will when it starts again. */
async function siteWithoutBackups(t, use, args = []) {
  const server = await startServer(t, { args: ["--no-backups"] });
  await use?.(server);
  await server.stop("SIGKILL");
  server.args = [...METRICS, ...args];
  return server;
}

test("a backup is made without being asked for, once a day, and restores the site elsewhere", async (t) => {
  let table;
  const server = await siteWithoutBackups(t, async (running) => {
    table = await startGame(t, running);
    await table.play("e3f3");
  });
  const folder = join(server.data, "backups");
  assert.ok(!existsSync(folder));
  await backedUp(await server.start());
  const file = join(folder, nameOf(0));
  assert.deepEqual(filesIn(folder), [nameOf(0)]);
  assert.deepEqual([statSync(folder).mode & 0o077, statSync(file).mode & 0o777], [0, 0o600]);

  const { game, white } = table;
  const made = readFileSync(file);
  await (await connect(t, server, { token: white.welcome.token })).must({ type: "move", game, square: "g3" });
  await backedUp(await server.restart());
  await server.stop();
  assert.ok(made.equals(readFileSync(file)));

  const data = scratchFolder();
  await command(data, "restore", file);
  const back = await connect(t, await startServer(t, { data }), { token: white.welcome.token });
  await back.must({ type: "join", game });
  assert.equal((await back.latest("state")).moves, "e3f3");
});

test("the newest seven are kept, and so is every file that is not one of this site's", async (t) => {
  const folder = join(scratchFolder(), "second disk");
  mkdirSync(folder);
  const server = await siteWithoutBackups(t, null, ["--backups", folder]);
  const stranger = await siteWithoutBackups(t);
  await command(server.data, "backup", join(folder, "before-the-upgrade.db"));
  for (let age = 1; age <= 9; age++)
    copyFileSync(join(folder, "before-the-upgrade.db"), join(folder, nameOf(2 * age)));
  for (const age of [1, 30]) await command(stranger.data, "backup", join(folder, nameOf(age)));
  for (const name of ["notes.txt", nameOf(31), `${nameOf(32)}.gpg`])
    writeFileSync(join(folder, name), "mine");
  const foreign = ["before-the-upgrade.db", "notes.txt", `${nameOf(32)}.gpg`, ...[1, 30, 31].map(nameOf)];
  const holds = (ages) =>
    eventually(() => `${filesIn(folder)}` === `${[...foreign, ...ages.map(nameOf)].sort()}`);

  await server.start();
  await holds([0, 2, 4, 6, 8, 10, 12]);
  assert.ok(!existsSync(join(server.data, "backups")));
  await server.stop();
  renameSync(join(folder, nameOf(0)), join(folder, nameOf(3)));
  server.args.push("--backups-kept", "2");
  await server.start();
  await holds([0, 2]);
});

test("a new, empty site does not overwrite today's backup of a lost one", async (t) => {
  const args = [...METRICS, "--backups", scratchFolder()];
  const lost = await startServer(t, { args });
  await backedUp(lost);
  await lost.stop();
  const file = join(args.at(-1), nameOf(0));
  const before = readFileSync(file);
  const empty = await startServer(t, { args });
  await backedUp(empty);
  assert.ok(before.equals(readFileSync(file)));
});

test("a site that is restored over a new one is backed up on the same day, once", async (t) => {
  const lost = await siteWithoutBackups(t, (running) => register(t, running, "Ann"));
  const saved = join(scratchFolder(), "saved.db");
  await command(lost.data, "backup", saved);
  const server = await startServer(t, { args: METRICS });
  await backedUp(server);
  await server.stop();
  await command(server.data, "restore", saved);
  await backedUp(await server.start());
  await backedUp(await server.restart());
  const folder = join(server.data, "backups");
  const second = nameOf(0).replace(".db", ".2.db");
  assert.deepEqual(filesIn(folder), [second, nameOf(0)]);

  const data = scratchFolder();
  await command(data, "restore", join(folder, second));
  const copy = await startServer(t, { data });
  assert.equal((await fetch(`${copy.url}/api/v1/members/Ann`)).status, 200);
});

test("a backup that fails is logged and shows in the metrics, and games go on", async (t) => {
  const data = scratchFolder();
  writeFileSync(join(data, "backups"), "a file in the folder's place");
  const server = await startServer(t, { data, args: METRICS });
  await server.program.waitFor(/error.*backup/, "stderr");
  assert.equal((await (await startGame(t, server)).play("e3")).ply, 1);
  const metrics = await metricsOf(server);
  assert.deepEqual([metrics[LAST_BACKUP], metrics.othello_ready], [0, 1]);
});

test("metrics tell of the version, members, reports and size, and of no backup if there are none", async (t) => {
  const server = await siteWithoutBackups(
    t,
    async (running) => {
      await administrator(t, running);
      const { player } = (await register(t, running, "Ann")).welcome;
      await (await connect(t, running)).must({ type: "report", kind: "name", player: player.id });
    },
    ["--no-backups"],
  );
  await server.start();
  await eventually(async () => (await metricsOf(server)).othello_members > 0);
  const metrics = await metricsOf(server);
  const [version] = (await command(server.data, "--version")).match(/\d+\.\d+\S*/);
  assert.equal(metrics[`othello_build_info{version="${version}"}`], 1);
  assert.deepEqual(
    [metrics.othello_members, metrics.othello_open_reports, metrics[LAST_BACKUP]],
    [2, 1, undefined],
  );
  await server.stop();
  const ratio = metrics.othello_database_bytes / statSync(join(server.data, "othello.db")).size;
  assert.ok(ratio > 0.5 && ratio < 2, `${ratio}`);
});
