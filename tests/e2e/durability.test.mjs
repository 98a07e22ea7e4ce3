import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { EventEmitter } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { connect, startGame } from "../support/client.mjs";
import { binary, Program, Server, scratchFolder, startServer, until } from "../support/programs.mjs";

const clock = { initial_ms: 600_000, increment_ms: 1000 };
const status = async (server, path) => (await fetch(server.url + path)).status;
const stateOf = async (server, game) =>
  (await (await fetch(`${server.url}/api/v1/games/${game}`)).json()).state;

test("20 SIGKILLs under 200 live games lose no move that anyone saw", async (t) => {
  const server = await startServer(t, { args: ["--no-rate-limits"] });
  const progress = new EventEmitter();
  const seen = new Map();
  const faults = [];
  let states = 0;
  const pairs = Array.from({ length: 20 }, () => ({ tokens: [], games: [] }));
  const live = (games) => games.filter((game) => !seen.get(game)?.result);

  async function comeBack(pair, side, beforeKill) {
    const client = autoplay(await connect(t, server, { token: pair.tokens[side] }));
    pair.tokens[side] = client.welcome.token;
    client.socket.on("message", () => {
      const message = client.received.at(-1);
      if (message.type === "error") faults.push(message);
      if (message.type !== "state") return;
      const before = beforeKill.get(message.game);
      if (before && (message.version < before.version || !message.moves.startsWith(before.moves)))
        faults.push({ before, message });
      if (message.version > (seen.get(message.game)?.version ?? 0)) {
        seen.set(message.game, message);
        states++;
      }
      progress.emit("change");
    });
    return client;
  }

  for (let kills = 0; ; kills++) {
    const beforeKill = new Map(seen);
    const clients = await Promise.all(
      pairs.map((pair) => Promise.all([0, 1].map((side) => comeBack(pair, side, beforeKill)))),
    );
    const resumed = pairs.map((pair) => live(pair.games));
    await Promise.all(
      pairs.map(async (pair, index) => {
        while (live(pair.games).length < 10)
          pair.games.push((await clients[index][0].must({ type: "create", clock })).game);
      }),
    );
    const killAt = states + 50 + Math.random() * 300;
    for (const [index, pair] of pairs.entries()) {
      const [creator, opponent] = clients[index];
      for (const game of live(pair.games)) opponent.send({ type: "join", game });
      // It follows its new games already. Joining one would repeat its state, and so its move.
      for (const game of resumed[index]) creator.send({ type: "join", game });
    }
    if (kills === 20) break;
    await until(
      progress,
      () => states >= killAt,
      () => "moves",
    );
    await server.stop("SIGKILL");
    await Promise.all(clients.flat().map((client) => client.closed()));
    await server.start();
  }

  await until(
    progress,
    () => live([...seen.keys()]).length === 0,
    () => "all games to end",
  );
  assert.deepEqual(faults, []);
  await server.restart("SIGKILL");
  assert.ok(seen.size >= 200);
  for (const [game, state] of seen) {
    assertPlayedOut(state);
    assert.deepEqual(await stateOf(server, game), state);
  }
});

test("at a file-size limit nothing unconfirmed is shown, and play resumes once it is lifted", async (t) => {
  const server = await startServer(t);
  const { game, white, black, play } = await startGame(t, server, { clock });
  const before = await play("e3f3");
  const limitFiles = (size) =>
    execFileSync("prlimit", ["--pid", `${server.program.child.pid}`, `--fsize=${size}:`]);

  limitFiles(statSync(join(server.data, "othello.db-wal")).size);
  const move = { type: "move", game, square: before.legal[0], version: before.version };
  const refusal = await white.ask(move);
  assert.deepEqual([refusal.code, refusal.retry_after_ms], ["unavailable", 1000]);
  assert.equal((await black.ask({ type: "create" })).code, "unavailable");
  assert.deepEqual([await status(server, "/healthz"), await status(server, "/readyz")], [200, 503]);
  await black.next("room", ({ paused }) => paused === "storage");
  const held = await stateOf(server, game);
  assert.deepEqual([held.moves, held.clock.running], ["e3f3", null]);
  assert.deepEqual(await stateOf(server, game), held);

  limitFiles("unlimited");
  await server.program.waitFor(/can be stored again/, "stderr");
  assert.equal(await status(server, "/readyz"), 200);
  assert.ok(black.received.every(({ ply }) => !(ply > 2)));
  await white.must(move);
  await server.restart("SIGKILL");
  assert.equal((await stateOf(server, game)).moves, `e3f3${move.square}`);
});

test("SIGTERM closes with 1012 and exits 0; tokens and clocks carry on afterwards", async (t) => {
  const server = await startServer(t);
  const { game, white, black, play } = await startGame(t, server, { clock });
  const idle = await connect(t, server, { name: "Only said hello" });
  const before = await play("e3f3g3");
  // It will never answer the close.
  idle.socket.pause();
  assert.equal(await server.stop(), 0);
  assert.doesNotMatch(server.program.stderr, /did not close in time/);
  assert.deepEqual([await white.closed(), await black.closed()], [1012, 1012]);

  await server.start();
  assert.deepEqual(
    (await connect(t, server, { token: idle.welcome.token })).welcome.player,
    idle.welcome.player,
  );
  assert.deepEqual(await stateOf(server, game), { ...before, clock: { ...before.clock, running: null } });
  const back = await connect(t, server, { token: black.welcome.token });
  assert.deepEqual(back.welcome.games, [game]);
  await back.must({ type: "join", game });
  assert.deepEqual(await back.next("state"), before);
});

test("a backup made while games run restores them, also after a crash", async (t) => {
  const server = await startServer(t);
  const command = async (...args) => {
    const program = new Program(binary("othello-server"), ["--data", server.data, ...args]);
    return [await program.ended(), program.stderr];
  };
  const { game, white, play } = await startGame(t, server, { clock });
  await play("e3f3");
  const [host, guest] = [autoplay(await connect(t, server)), autoplay(await connect(t, server))];
  const file = join(scratchFolder(), "backup.db");
  let backup;
  command("backup", file).then((outcome) => (backup = outcome));
  while (!backup) {
    const busy = (await host.must({ type: "create" })).game;
    await guest.must({ type: "join", game: busy });
    await finalState(host, busy);
  }
  assert.deepEqual(backup, [0, ""]);
  assert.equal(statSync(file).mode & 0o777, 0o600);

  await play("g3");
  assert.match((await command("restore", file)).join(" "), /^1 .*another server/);
  await server.stop("SIGKILL");
  assert.deepEqual(await command("restore", file), [0, ""]);
  await server.start();
  assert.equal((await stateOf(server, game)).moves, "e3f3");
  assert.deepEqual((await connect(t, server, { token: white.welcome.token })).welcome.games, [game]);
});

test("a backup to standard output restores, and one that is cut short fails", async (t) => {
  const server = await startServer(t);
  const { game, play } = await startGame(t, server);
  await play("e3f3");
  const file = join(scratchFolder(), "backup.db");
  const shell = (script) =>
    new Program("sh", [
      "-c",
      `"$0" --data "$1" ${script}`,
      binary("othello-server"),
      server.data,
      file,
    ]).ended();
  assert.equal(await shell(`backup - > /dev/full`), 1);
  assert.equal(await shell(`backup - > "$2"`), 0);
  assert.deepEqual(
    readdirSync(server.data).filter((name) => name.startsWith("backup") && name !== "backups"),
    [],
  );
  await play("g3");
  await server.stop();
  assert.equal(await shell(`restore "$2"`), 0);
  assert.equal((await stateOf(await server.start(), game)).moves, "e3f3");
});

test("a second server on the same data is refused, and the first plays on", async (t) => {
  const server = await startServer(t);
  const second = new Server({ data: server.data });
  await assert.rejects(second.start(), /another server is using/);
  assert.equal(await second.program.ended(), 1);
  assert.equal((await (await startGame(t, server)).play("e3")).ply, 1);
});
