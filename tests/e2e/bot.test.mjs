// `othello bot` with real and fake engines, against the real server.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { connect } from "../support/client.mjs";
import { binary, root, startCli, startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";

const RHINO = "/usr/games/gtp-rhino -l 1 -b 0";
const fake = (...args) =>
  `'${process.execPath}' '${join(root, "tests/support/fake-engine.mjs")}' ${args.join(" ")}`;
const ours = (protocol) => `'${binary("othello-engine")}' ${protocol} --move-ms 2`;
const startBot = (t, server, engine, protocol, ...args) =>
  startCli(t, ["--server", server.url, "bot", "--engine", engine, "--protocol", protocol, ...args]);

/** The colours that had to pass. */
function passers({ moves }, first) {
  const turns = Array.from(
    { length: moves.length / 2 },
    (_, ply) => replay(first, moves.slice(0, 2 * ply)).turn,
  );
  return turns
    .filter((turn, ply) => turn === turns[ply - 1])
    .map((turn) => (turn === "white" ? "black" : "white"));
}

for (const first of ["white", "black"]) {
  for (const [name, engine, protocol] of [
    ["gtp-rhino", RHINO, "gtp"],
    ["an engine with Edax's habits", fake("nboard"), "nboard"],
    ["othello-engine nboard", ours("nboard"), "nboard"],
    ["othello-engine gtp", ours("gtp"), "gtp"],
  ]) {
    test(`${name} plays whole games with passes, ${first} first, in both colours`, async (t) => {
      const server = await startServer(t);
      const human = autoplay(await connect(t, server));
      const { game } = await human.must({ type: "create", first, clock: { initial_ms: 600_000 } });
      const bot = startBot(t, server, engine, protocol, game, "--games", "1000");
      let [code, games, passes] = [game, 0, 0];
      for (;;) {
        const state = await finalState(human, code);
        assertPlayedOut(state, first);
        passes += passers(state, first).length;
        if (++games >= 2 && passes > 0) break;
        await human.must({ type: "offer", game: code, kind: "rematch" });
        code = (await human.next("game_started")).game;
        await human.must({ type: "join", game: code });
      }
      await bot.waitFor(/playing White against Guest/);
      await bot.waitFor(/playing Black against Guest/);
      assert.equal(await bot.stop(), 0);
      assert.equal(bot.stderr, "");
    });
  }
}

test("with a code it plays one game and ends, also from a balanced opening", async (t) => {
  const server = await startServer(t);
  const human = autoplay(await connect(t, server));
  const { game } = await human.must({ type: "create", balanced: true });
  const bot = startBot(t, server, RHINO, "gtp", `${server.url}/g/${game}`);
  assertPlayedOut(await finalState(human, game));
  assert.equal(await bot.ended(), 0);
  assert.match(bot.stdout, /wins|a draw/);
});

test("it waits in the lobby, plays through a restart, and leaves nobody waiting when it is stopped", async (t) => {
  const server = await startServer(t);
  const bot = startBot(t, server, fake("gtp"), "gtp", "--color", "black");
  const [, game] = await bot.waitFor(/(\w{8}): Fake is waiting in the lobby/);
  const human = await connect(t, server);
  await human.must({ type: "watch_lobby" });
  await human.next("lobby", ({ open }) => open[0]?.game === game);
  await human.must({ type: "join", game });
  const { open } = await human.next("lobby", (lobby) => lobby.open[0] && lobby.open[0].game !== game);
  await human.must({ type: "move", game, square: "e3" });
  const { legal } = await human.next("state", ({ ply }) => ply === 2);
  await human.must({ type: "offer", game, kind: "draw" });
  await human.next("room", ({ offers }) => offers.draw);

  await server.restart("SIGKILL");
  const back = await connect(t, server, { token: human.welcome.token });
  await back.must({ type: "join", game });
  await back.must({ type: "move", game, square: legal[0] });
  await back.next("state", ({ ply }) => ply === 4);
  assert.equal(await bot.stop("SIGINT"), 0);
  assert.equal((await finalState(back, game)).result.reason, "resignation");
  await back.must({ type: "watch", game: open[0].game });
  assert.equal((await back.latest("state")).status, "aborted");
});

test("with --games it withdraws a seat that it no longer has room for", async (t) => {
  const server = await startServer(t);
  const bot = startBot(t, server, fake("gtp"), "gtp", "--games", "1");
  const [, game] = await bot.waitFor(/(\w{8}): Fake is waiting/);
  const human = await connect(t, server);
  await human.must({ type: "join", game });
  await human.must({ type: "leave", game });
  const [, spare] = await bot.waitFor(/playing.*\n(\w{8}): Fake is waiting/);
  await autoplay(human).must({ type: "join", game });
  await bot.waitFor(new RegExp(`${spare}: aborted`));
  assertPlayedOut(await finalState(human, game));
  assert.equal(await bot.ended(), 0);
});

for (const [protocol, fault, message] of [
  ["gtp", "crash", /the engine crashed \(Killed\) before it answered "genmove black"/],
  ["gtp", "refuse", /the engine refused "genmove black": "out of memory"/],
  ["gtp", "illegal", /the engine answered "D4", which is not a legal move for Black after \w{8}/],
  ["nboard", "hang", /the engine did not answer "go" within 3 s/],
]) {
  test(`an engine's fault (${fault}) is named, and its game is resigned`, async (t) => {
    const server = await startServer(t);
    const human = autoplay(await connect(t, server));
    const { game } = await human.must({ type: "create", color: "black" });
    const bot = startBot(
      t,
      server,
      fake(protocol, fault),
      protocol,
      game,
      "--timeout-seconds",
      fault === "hang" ? "3" : "60",
    );
    assert.deepEqual((await finalState(human, game)).result.winner, "black");
    assert.equal(await bot.ended(), 1);
    assert.match(bot.stderr, message);
  });
}

test("an engine that cannot play the game takes no seat", async (t) => {
  const server = await startServer(t);
  const human = await connect(t, server);
  const { game } = await human.must({ type: "create", color: "white", position: `XO-${"-".repeat(61)} X` });
  for (const [engine, message] of [
    ["/no/such/engine", /the engine cannot be started: check the command/],
    ["exit 3", /the engine exited with status 3/],
    [RHINO, /set-up position, which a GTP engine cannot play/],
  ]) {
    const bot = startBot(t, server, engine, "gtp", game);
    assert.equal(await bot.ended(), 1);
    assert.match(bot.stderr, message);
  }
  assert.equal((await human.latest("state")).status, "waiting");
  assert.equal(await startBot(t, server, ours("nboard"), "nboard", game).ended(), 0);
  assert.equal((await human.latest("state")).moves, "c1");
});

test("an engine does not get the bot's token", async (t) => {
  const server = await startServer(t);
  const engine = `echo "<$OTHELLO_TOKEN><$KEPT>" >&2`;
  const bot = startCli(t, ["--server", server.url, "bot", "--engine", engine, "--protocol", "gtp"], {
    env: { OTHELLO_TOKEN: "secret", KEPT: "yes" },
  });
  assert.equal(await bot.ended(), 1);
  assert.match(bot.stderr, /<><yes>/);
});

test("an engine that resigns loses that game, and the bot goes on", async (t) => {
  const server = await startServer(t);
  const human = autoplay(await connect(t, server));
  const { game } = await human.must({ type: "create", color: "white" });
  const bot = startBot(t, server, fake("gtp", "resign"), "gtp", game, "--games", "2");
  const { result } = await finalState(human, game);
  assert.deepEqual([result.winner, result.reason], ["white", "resignation"]);
  await human.must({ type: "offer", game, kind: "rematch" });
  const second = (await human.next("game_started")).game;
  await human.must({ type: "join", game: second });
  assert.equal((await finalState(human, second)).result.winner, "black");
  assert.equal(await bot.ended(), 0);
});

test("the clock can be withheld from an engine", async (t) => {
  const server = await startServer(t);
  const human = autoplay(await connect(t, server));
  const { game } = await human.must({ type: "create", clock: { initial_ms: 600_000 } });
  startBot(t, server, fake("gtp", "timeless"), "gtp", game, "--withhold-clock");
  assertPlayedOut(await finalState(human, game));
});

for (const moves of [0, 1]) {
  test(`opponents who sit down and stop after ${moves} moves keep nobody from a seat`, async (t) => {
    const server = await startServer(t);
    const flags = ["--color", "black", "--first-move-seconds", moves === 0 ? "1" : "3"];
    const bot = startBot(t, server, fake("gtp"), "gtp", ...flags);
    const sitter = await connect(t, server);
    const seats = [];
    while (seats.length < 5) {
      const [, game] = await bot.waitFor(
        new RegExp(`(?!${["none", ...seats].join("|")})(\\w{8}): Fake is waiting`),
      );
      seats.push(game);
      await sitter.must({ type: "join", game });
      if (moves > 0) await sitter.must({ type: "move", game, square: "e3" });
    }
    if (moves === 0) await bot.waitFor(new RegExp(`${seats[0]}: aborted`));
    else assert.doesNotMatch(bot.stdout, /aborted|wins/);
  });
}

test("of the untimed games that opponents leave hanging, it keeps the newest eight", async (t) => {
  const server = await startServer(t);
  const bot = startBot(t, server, fake("gtp"), "gtp", "--color", "black", "--first-move-seconds", "2");
  const sitter = await connect(t, server);
  const seats = [];
  while (seats.length < 9) {
    const [, game] = await bot.waitFor(
      new RegExp(`(?!${["none", ...seats].join("|")})(\\w{8}): Fake is waiting`),
    );
    seats.push(game);
    await sitter.must({ type: "join", game });
    await sitter.must({ type: "move", game, square: "e3" });
  }
  await bot.waitFor(/Black resigned/);
  assert.deepEqual(bot.stdout.match(/\w{8}(?=: White wins)/g), [seats[0]]);
});
