// Three nodes, 300 rated games and a tournament, through every failure that docs/cluster.md names.
import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import test from "node:test";
import { assertPlayedOut } from "../support/autoplay.mjs";
import { connect } from "../support/client.mjs";
import { idOf, startCluster } from "../support/cluster.mjs";
import { profileOf, register } from "../support/members.mjs";
import { isSanitized, until } from "../support/programs.mjs";
import { assertLeadsTo, Roamer } from "../support/roamer.mjs";
import { atEnd } from "../support/teardown.mjs";

const PLAYERS = 12;
const ROUNDS = 3;
const clock = { initial_ms: 900_000, increment_ms: 0 };

test("no seen move is lost, no game has two histories, each rating changes once, and all games finish", async (t) => {
  const cluster = await startCluster(t);
  const { nodes, postgres, nats, database } = cluster;
  const gameCount = isSanitized(nodes[0].program.child.pid, /libtsan/) ? 60 : 300;
  if (gameCount < 300)
    await t.test("300 games at once", { skip: "under TSan, three nodes have CPU for only 60" }, () => {});
  const members = [];
  for (let number = 0; number < PLAYERS; number++)
    members.push(await register(t, nodes[number % 3], `Player ${number}`));
  const games = new Set();
  for (let number = 0; number < gameCount; number++) {
    const { game } = await members[number % PLAYERS].must({ type: "create", clock, rated: true });
    await members[(number + 1) % PLAYERS].must({ type: "join", game });
    games.add(game);
  }
  await members[1].must({
    type: "create_tournament",
    name: "Cup",
    rounds: ROUNDS,
    clock,
    rated: true,
    break_ms: 0,
    first_move_ms: 900_000,
  });
  const { tournament } = await members[1].next("tournament");
  for (const member of members) await member.must({ type: "enter", tournament });
  await members[1].must({ type: "direct_tournament", tournament, action: "start" });
  await Promise.all(members.map((member) => member.close()));

  // The games advance in stages, and the tournament's three times as fast, so that each failure hits them all.
  let lastPly = 0;
  const away = new Set();
  const progress = new EventEmitter();
  // A look at the progress goes through every game, so a burst of messages gets only one.
  let nextLook;
  const lookSoon = () => {
    clearImmediate(nextLook);
    nextLook = setImmediate(() => progress.emit("change"));
  };
  const roamers = members.map((member, number) => {
    const pick = () => [0, 1, 2].map((step) => nodes[(number + step) % 3]).find((node) => !away.has(node));
    const roamer = new Roamer(member.welcome.token, pick, ({ game, ply }) => {
      if (games.has(game)) return ply < lastPly;
      const round = [...roamer.states.keys()].filter((code) => !games.has(code)).indexOf(game);
      return 60 * round + ply < ROUNDS * lastPly;
    });
    atEnd(t, () => roamer.end());
    return roamer.on("change", lookSoon);
  });
  const newest = () => roamers.flatMap((roamer) => [...roamer.states.values()]);
  const behind = (ply) =>
    newest().filter((state) => games.has(state.game) && !state.result && state.ply < ply);
  const wait = (what, check) =>
    until(progress, check, () => `${what}: ${JSON.stringify(behind(lastPly)[0])}\n${cluster.logs()}`);
  await wait("all to join", () => newest().length === 2 * gameCount + PLAYERS);

  async function stage(name, fail, heal = () => {}) {
    lastPly += 8;
    const before = roamers[0].seen.length;
    for (const roamer of roamers) roamer.playOn();
    await wait("moves to be under way", () => roamers[0].seen.length > before + 20);
    await fail();
    await wait(`play to go on after ${name}`, () => behind(lastPly).length === 0);
    await heal();
    away.clear();
    await cluster.balanced();
    for (const [number, roamer] of roamers.entries()) if (roamer.node !== nodes[number % 3]) roamer.connect();
  }
  function freeze(node) {
    node.program.child.kill("SIGSTOP");
    away.add(node);
    for (const roamer of roamers) if (roamer.node === node) roamer.connect();
  }
  async function wake(node) {
    const before = node.program.stderr.length;
    node.program.child.kill("SIGCONT");
    await until(
      node.program,
      () => node.program.exit || node.program.stderr.includes("has 0 of 64", before),
      () => cluster.logs(),
    );
    assert.equal(node.program.exit, null, "the frozen node has ended");
  }

  await stage(
    "SIGKILL",
    () => away.add(nodes[0]) && nodes[0].stop("SIGKILL"),
    () => cluster.startNode(nodes[0]),
  );
  await stage(
    "SIGSTOP",
    () => freeze(nodes[1]),
    () => wake(nodes[1]),
  );

  const writer = `FROM pg_stat_activity WHERE application_name = 'othello ${idOf(nodes[2])}'`;
  const blocker = postgres.session(database);
  atEnd(t, () => blocker.stop());
  async function freezeInTransaction() {
    blocker.type("BEGIN; LOCK games IN EXCLUSIVE MODE; SELECT 'locked';");
    await blocker.waitFor(/locked/);
    lastPly += 4;
    for (const roamer of roamers) roamer.playOn();
    await postgres.until(database, `EXISTS (SELECT ${writer} AND wait_event_type = 'Lock')`);
    freeze(nodes[2]);
    blocker.type("COMMIT;");
    // It is then idle in its transaction, but only for 3 s, which a busy machine may miss.
    await postgres.until(database, `NOT EXISTS (SELECT ${writer} AND wait_event_type = 'Lock')`);
  }
  await stage("SIGSTOP in a transaction", freezeInTransaction, () => wake(nodes[2]));

  const restart = (service) => async () => {
    const before = nodes.map((node) => node.program.stderr.length);
    await service.stop();
    const haveGivenUp = () =>
      nodes.every((node, index) => node.program.stderr.includes("has 0 of 64", before[index]));
    await until(cluster, haveGivenUp, () => cluster.logs());
    for (const node of nodes) assert.equal((await fetch(`${node.url}/readyz`)).status, 503);
    await service.start();
  };
  await stage("a restart of PostgreSQL", restart(postgres));
  await stage("a restart of NATS", restart(nats));
  await stage("a rolling upgrade", async () => {
    for (const node of nodes) {
      away.add(node);
      assert.equal(await node.stop(), 0, node.program.stderr);
      await cluster.startNode(node);
      away.delete(node);
    }
  });

  lastPly = 100;
  for (const roamer of roamers) roamer.playOn();
  await wait(
    "all games to end",
    () => newest().filter(({ result }) => result).length === 2 * gameCount + ROUNDS * PLAYERS,
  );
  assert.deepEqual(
    roamers.flatMap(({ faults }) => faults),
    [],
  );

  const ends = new Map();
  for (const { game } of newest()) {
    if (!ends.has(game))
      ends.set(game, (await (await fetch(`${nodes[0].url}/api/v1/games/${game}`)).json()).state);
  }
  for (const end of ends.values()) assertPlayedOut(end);
  for (const state of roamers.flatMap(({ seen }) => seen)) assertLeadsTo(state, ends.get(state.game));
  for (const [number, roamer] of roamers.entries()) {
    const { tally, history } = await profileOf(nodes[number % 3], `Player ${number}`);
    assert.deepEqual(
      [tally.wins + tally.draws + tally.losses, history.length],
      [roamer.states.size, roamer.states.size],
    );
  }
  assert.equal(postgres.sql(database, "SELECT count(*) FROM rating_history"), `${2 * ends.size}`);

  const visitor = await connect(t, nodes[2]);
  await visitor.must({ type: "watch_tournament", tournament });
  const { standings } = await visitor.next("tournament", ({ status }) => status === "finished");
  assert.equal(
    standings.reduce((sum, { points }) => sum + points, 0),
    (ROUNDS * PLAYERS) / 2,
  );
});
