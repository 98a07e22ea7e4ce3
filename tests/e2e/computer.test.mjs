// The computer, reviews and balanced openings on the real server, over the protocol and from the terminal client.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { assertValid, connect, startGame } from "../support/client.mjs";
import { ENDGAME, HALVED_BLUNDER } from "../support/endgame.mjs";
import { binary, Program, scratchFolder, startCli, startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";

test("every level plays at once on two threads, and none loses on time", async (t) => {
  const server = await startServer(t, { args: ["--search-threads", "2"] });
  const player = autoplay(await connect(t, server));
  const games = [];
  for (let computer = 1; computer <= 8; computer++)
    games.push((await player.must({ type: "create", computer, clock: { initial_ms: 20_000 } })).game);
  for (const game of games) assertPlayedOut(await finalState(player, game));
});

test("the computer carries on after a crash, and the server stops cleanly while it thinks", async (t) => {
  const server = await startServer(t);
  const player = await connect(t, server);
  const { game } = await player.must({ type: "create", computer: 8, color: "black", balanced: true });
  await server.restart("SIGKILL");
  const back = await connect(t, server, { token: player.welcome.token });
  await back.must({ type: "join", game });
  const { legal } = await back.next("state", ({ turn }) => turn === "black");
  await back.must({ type: "move", game, square: legal[0] });
  assert.equal(await server.stop(), 0);
});

test("a review is exact in the endgame, and is kept through a restart", async (t) => {
  const server = await startServer(t);
  const { game, white, play } = await startGame(t, server, { position: ENDGAME.position });
  await play(ENDGAME.lost);
  await white.must({ type: "review", game });
  const review = await white.latest("review");
  assert.equal(review.complete, true);
  assert.equal(white.received.find(({ type }) => type === "review").complete, false);
  assert.deepEqual([review.turns[0].best, review.turns[0].turning_point], [ENDGAME.best, true]);
  await white.must({ type: "evaluate", position: ENDGAME.position });
  assert.deepEqual((await white.latest("evaluation")).values[0], {
    square: ENDGAME.best,
    score: ENDGAME.score,
  });

  await server.restart("SIGKILL");
  const other = await connect(t, server);
  await other.must({ type: "review", position: ENDGAME.position, moves: ENDGAME.lost.toUpperCase() });
  assert.deepEqual(
    other.received.filter(({ type }) => type === "review"),
    [review],
  );
  for (const request of [...white.sent, ...other.sent]) assertValid("ClientMessage", request);
});

test("values deepen on idle threads until they are exact, while the computer plays and others cancel", async (t) => {
  const server = await startServer(t, { args: ["--search-threads", "3"] });
  const after = (plies) => {
    const { board, turn } = replay("black", HALVED_BLUNDER.slice(0, 2 * plies));
    return `${board} ${turn === "black" ? "X" : "O"}`;
  };
  const idler = await connect(t, server);
  idler.send({ type: "evaluate", position: after(10), deepen: true, id: "endless" });
  await idler.next("evaluation", ({ depth }) => depth > 12);
  const player = autoplay(await connect(t, server));
  const { game } = await player.must({ type: "create", computer: 7, clock: { initial_ms: 20_000 } });
  assertPlayedOut(await finalState(player, game));
  await idler.must({ type: "cancel_evaluation" });
  await idler.next("ok", ({ id }) => id === "endless");

  const student = await connect(t, server);
  await student.must({ type: "evaluate", position: after(39), deepen: true });
  const passes = student.received.filter(({ type }) => type === "evaluation");
  assert.deepEqual([passes[0].exact, passes.at(-1).exact], [false, true]);
  const { score, values, line } = passes.at(-1);
  assert.equal(values.find(({ square }) => square === "a2").score, score - 10);
  const end = `${replay("black", HALVED_BLUNDER.slice(0, 78) + line.join("")).board}`;
  assert.equal(end.split("O").length - end.split("X").length, score);

  idler.send({ type: "evaluate", position: after(12), deepen: true });
  await idler.next("evaluation", ({ position, depth }) => position === after(12) && depth > 12);
  assert.equal(await server.stop(), 0);
});

test("an operator's openings are used as they were saved, and a bad file stops the start", async (t) => {
  const file = join(scratchFolder(), "openings.txt");
  writeFileSync(file, "\uFEFFClub openings\r\n\r\nF5 D6 C3 D3\r\n");
  const { state, black } = await startGame(t, await startServer(t, { args: ["--openings", file] }), {
    balanced: true,
  });
  assert.deepEqual([state.moves, (await black.latest("room")).settings.opening_plies], ["c5e6f3e3", 4]);

  for (const [text, message] of [
    ["f5d6c3d3\nf5d6a1\n", /openings.txt cannot be used: game 2 \(line 2\), move 3: a1/],
    ["f5d6c5f6e7f4g5e6e3\n", /game 1 is not 1 to 20 moves of a game that goes on/],
    ["", /cannot be used/],
  ]) {
    writeFileSync(file, text);
    const server = new Program(binary("othello-server"), [
      "--in-memory",
      "--listen",
      "127.0.0.1:0",
      "--openings",
      file,
    ]);
    assert.equal(await server.ended(), 1);
    assert.match(server.stderr, message);
  }
});

test("in a terminal: lose an endgame to the computer, review it, and retry it", async (t) => {
  const server = await startServer(t);
  const home = scratchFolder();
  const run = async (input, ...args) => {
    const program = startCli(t, ["--server", server.url, ...args], { home });
    program.child.stdin.end(input.join("\n"));
    assert.equal(await program.ended(), 0, program.stderr);
    return program.stdout;
  };
  const { position, color, best, mine } = ENDGAME;
  const played = await run(
    [...mine.lost, "review"],
    "new",
    "--computer",
    "8",
    "--color",
    color,
    `--position=${position}`,
  );
  assert.doesNotMatch(played, /Invite link/);
  assert.match(
    played,
    new RegExp(`Computer, level 8.*Game over.*${best} was best.*To retry your mistakes`, "s"),
  );
  const [, game] = played.match(/in game (\w{8})/);

  assert.match(await run([], "review", game), /Computer, level 8 \(\w+\).*Turning points/s);
  const { black, white, result, ...review } = JSON.parse(
    await run([], "--json", "review", `${server.url}/g/${game}`),
  );
  assertValid("ReviewMessage", review);
  assert.equal({ black, white }[result.winner], "Computer, level 8");
  const retried = await run(["hint", ...mine.lost, "again", ...mine.won], "retry");
  assert.match(
    retried,
    new RegExp(`to play and win.*Try ${best}.*It slipped with ${mine.lost[0]}.*Solved!.*1 of 1`, "s"),
  );

  const file = join(home, "game.txt");
  writeFileSync(file, `${position} ${ENDGAME.lost}`);
  await server.stop();
  assert.match(await run([], "review", file), new RegExp(`${best} was best`));
  assert.match(await run(mine.won, "retry", file, "--color", color), /Solved!/);
});
