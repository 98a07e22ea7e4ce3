// Kills the nodes of a busy cluster again and again: `.ci/run kills`. OTHELLO_TEST_KILLS says how often.
import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import test from "node:test";
import { assertPlayedOut } from "../support/autoplay.mjs";
import { startCluster } from "../support/cluster.mjs";
import { profileOf, register } from "../support/members.mjs";
import { until } from "../support/programs.mjs";
import { assertLeadsTo, Roamer } from "../support/roamer.mjs";
import { atEnd } from "../support/teardown.mjs";

const KILLS = Number(process.env.OTHELLO_TEST_KILLS ?? 200);
const PLAYERS = 40;
const seek = { type: "seek", clock: { initial_ms: 900_000 }, rated: true };

test(`through ${KILLS} SIGKILLs, each game has one history, nothing seen is lost, and each rating changes once`, async (t) => {
  const cluster = await startCluster(t);
  const { nodes, postgres, database } = cluster;
  const progress = new EventEmitter();
  let victim;
  let isClosing = false;
  let statesSeen = 0;
  const roamers = [];
  const isPlaying = (roamer) => [...roamer.states.values()].some(({ status }) => status === "playing");

  // Everyone plays as fast as they are answered, and seeks another rated game after each.
  for (let number = 0; number < PLAYERS; number++) {
    const member = await register(t, nodes[number % 3], `Player ${number}`);
    await member.close();
    const pick = () => nodes.filter((node) => node !== victim)[Math.floor(Math.random() * (victim ? 2 : 3))];
    const roamer = new Roamer(member.welcome.token, pick, () => true);
    atEnd(t, () => roamer.end());
    roamers.push(roamer);
    roamer.on("change", ({ type, result, games }) => {
      const isFree = (type === "welcome" && games.length === 0) || (type === "state" && result);
      if (isFree && !isClosing && !isPlaying(roamer)) roamer.client.send(seek);
      if (type === "state") statesSeen += 1;
      progress.emit("change");
    });
  }
  const playOn = () => {
    const enough = statesSeen + 300 + Math.random() * 300;
    return until(
      progress,
      () => statesSeen > enough,
      () => cluster.logs(),
    );
  };

  /** Compares what was seen of the games that have ended with what is stored, and forgets it. */
  const checked = new Set();
  async function audit() {
    const ends = new Map();
    for (const { game, result } of roamers.flatMap(({ states }) => [...states.values()])) {
      if (!result || ends.has(game)) continue;
      ends.set(game, (await (await fetch(`${nodes[0].url}/api/v1/games/${game}`)).json()).state);
      assertPlayedOut(ends.get(game));
      checked.add(game);
    }
    for (const roamer of roamers) {
      assert.deepEqual(roamer.faults, []);
      for (const state of roamer.seen) if (ends.has(state.game)) assertLeadsTo(state, ends.get(state.game));
      roamer.seen = roamer.seen.filter(({ game }) => !ends.has(game));
      for (const game of ends.keys()) if (roamer.states.get(game)?.result) roamer.states.delete(game);
      roamer.client.received.length = 0;
    }
  }

  for (let kill = 0; kill < KILLS; kill++) {
    await playOn();
    victim = nodes[Math.floor(Math.random() * 3)];
    await victim.stop("SIGKILL");
    // Every other time, it is back before it is missed.
    if (kill % 2 === 0) await cluster.balanced(nodes.filter((node) => node !== victim));
    await cluster.startNode(victim);
    victim = undefined;
    await cluster.balanced();
    await audit();
  }

  isClosing = true;
  for (const roamer of roamers) roamer.client.socket.terminate();
  await postgres.until(database, "NOT EXISTS (SELECT FROM games WHERE phase < 3)");
  await until(
    progress,
    () => !roamers.some(isPlaying),
    () => cluster.logs(),
  );
  await audit();
  const counts =
    "SELECT count(*), count(*) FILTER (WHERE phase = 3), (SELECT count(*) / 2 FROM rating_history) FROM games";
  assert.equal(postgres.sql(database, counts), Array(3).fill(checked.size).join("|"));
  let tallied = 0;
  for (let number = 0; number < PLAYERS; number++) {
    const { wins, draws, losses } = (await profileOf(nodes[0], `Player ${number}`)).tally;
    tallied += wins + draws + losses;
  }
  assert.equal(tallied, 2 * checked.size);
  t.diagnostic(`${checked.size} games, and ${statesSeen} states seen`);
});
