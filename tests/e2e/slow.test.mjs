// Slow games with the real programs. Days pass in the runtime's tests, which have fake time.
import assert from "node:assert/strict";
import test from "node:test";
import { connect, startGame } from "../support/client.mjs";
import { botToken, PASSWORD, register, SLOW } from "../support/members.mjs";
import { binary, startServer, terminalUser } from "../support/programs.mjs";

const codeIn = (text) => text.match(/game ([0-9A-Z]{8})/)[1];

async function member(t, server, name) {
  const user = terminalUser(t, server);
  await user.run(`register ${name}`, `${PASSWORD}\n`);
  return user;
}

test("a deadline and conditional moves outlast a crash, and the game stays on disk", async (t) => {
  const server = await startServer(t);
  const { game, white, black, play } = await startGame(t, server, { clock: SLOW });
  const { clock } = await play("e3f3");
  await black.must({ type: "conditional_moves", game, lines: ["g3d3"] });
  await server.restart("SIGKILL");
  await server.program.waitFor(/timed games resumed: 0/, "stderr");

  const back = await connect(t, server, { token: white.welcome.token });
  await back.must({ type: "join", game });
  const after = (await back.next("state")).clock;
  assert.equal(after.running, "white");
  assert.ok(after.deadline >= clock.deadline, "the outage is given back");
  assert.ok(after.white_ms <= SLOW.initial_ms && after.white_ms > SLOW.initial_ms - 120_000);
  await back.must({ type: "move", game, square: "g3" });
  await back.next("state", ({ moves }) => moves === "e3f3g3d3");
});

test("two members play a slow game one command at a time", async (t) => {
  const server = await startServer(t);
  const [ann, bo] = [await member(t, server, "Ann"), await member(t, server, "Bo")];
  assert.match(await ann.run("challenge Bo", "", 1), /a challenge to a slow game would wait/);
  assert.match(await ann.run("challenge Bo --clock 1d"), /challenge to @Bo .*1d\/move.* waits for up to 14d/);
  assert.match(await bo.run("decline Ann"), /from @Ann .* is declined/);
  assert.match(await ann.run("waiting"), /No game waits.*\n.*challenge to @Bo .* was declined/);
  await ann.run("challenge Bo --clock 3d/move --rated --color white");
  assert.match(await bo.run("waiting"), /@Ann .* challenges you \(3d\/move, rated/);
  const game = codeIn(await bo.run("accept Ann"));

  await bo.run(`if ${game} e3 d3`);
  assert.equal(await bo.run(`if ${game} e3 f3`), "If e3, then f3.\n");
  assert.match(await bo.run(`move ${game} e3`, "", 1), /White's turn/);
  assert.match(await ann.run("waiting"), new RegExp(`${game}.*3d/move.*your move, [23]d \\d+h left`));
  assert.match(await ann.run(`move ${game} e3 d3 --try`), /nothing was sent/);
  assert.match(await ann.run(`move ${game} e3 d3`, "", 2), /one move/);
  assert.match(await ann.run(`move ${game} E3`), /White plays e3.*\nBlack plays f3.*\nYour move, White/);
  assert.equal(JSON.parse(await ann.run(`--json move ${game} g3`)).moves, "e3f3g3");

  assert.match(await ann.run(`move ${game} draw`), /You have asked for a draw/);
  assert.match(await bo.run("waiting"), /White asks for a draw/);
  assert.match(await bo.run(`move ${game} decline`), /offer of a draw was declined/);
  assert.match(await bo.run("vacation 5"), /on vacation until .* Days left this year: 25/);
  assert.match(await ann.run(`move ${game}`), /@Bo \(1500\?\) \(on vacation\)/);
  assert.match(await ann.run("profile Bo"), /On vacation until/);
  assert.match(await bo.run("vacation off"), /not on vacation. Days left this year: 29/);
  await bo.run(`move ${game} resign`);
  await bo.run(`move ${game} rematch`);
  assert.match(
    await ann.run("waiting"),
    new RegExp(`Lately ended:\n${game}.*\\. Black asks for a rematch\\.`),
  );
  assert.match(await ann.run("leaderboard --slow"), /1662\? +@Ann/);
  assert.match(await ann.run("leaderboard"), /Nobody has played/);
});

test("a link and a seek wait with their terminal gone, and a look takes no seat", async (t) => {
  const server = await startServer(t);
  const [ann, bo] = [terminalUser(t, server), terminalUser(t, server)];
  const game = codeIn(await ann.run("seek --clock 2d/move"));
  assert.match(await bo.run("lobby"), new RegExp(`${game}.*2d/move`));
  assert.match(await bo.run(`move ${game} e3`, "", 1), /no seat/);
  assert.equal(codeIn(await bo.run("seek --clock 2d/move")), game);
  assert.match(await ann.run("new --clock 14d/move"), /You need not stay/);
});

test("a bot plays all the games of a round robin, and leaves them standing when it stops", async (t) => {
  const server = await startServer(t);
  const dee = await member(t, server, "Dee");
  const made = await dee.run(
    "tournament new League --system double-round-robin --clock 1d --all-at-once --bots",
  );
  const [, tournament] = made.match(/\/t\/(\w+)/);
  const ann = await register(t, server, "Ann");
  const env = { OTHELLO_TOKEN: await botToken(await register(t, server, "Owner"), "Robot") };
  const engine = ["--engine", `${binary("othello-engine")} gtp --move-ms 1`, "--protocol", "gtp"];
  const bot = terminalUser(t, server).start(["bot", "--tournament", tournament, ...engine], env);
  await bot.waitFor(/has entered/);
  await ann.must({ type: "enter", tournament });
  await dee.run(`tournament start ${tournament}`);
  for (let count = 0; count < 2; count++) {
    const { game, color } = await ann.next("game_started", ({ slow }) => slow);
    await ann.must({ type: "join", game });
    if (color === "white") await ann.must({ type: "move", game, square: "e3" });
    await ann.next("state", (state) => state.game === game && state.ply > 0 && state.turn === color);
  }
  await bot.stop("SIGINT");
  await ann.must({ type: "list_games", my_turn: true });
  assert.equal((await ann.next("games")).games.length, 2);
  assert.match(
    await dee.run(`tournament show ${tournament}`),
    /under way.*Round 1.*playing.*Round 2.*playing/s,
  );
  assert.match(await dee.run(`tournament result ${tournament} 1 40-24`, "", 2), /--round/);
});

test("a bot takes only two slow games with one opponent", async (t) => {
  const server = await startServer(t);
  const env = { OTHELLO_TOKEN: await botToken(await register(t, server, "Owner"), "Robot") };
  const engine = ["--engine", `${binary("othello-engine")} gtp --move-ms 1`, "--protocol", "gtp"];
  await terminalUser(t, server)
    .start(["bot", "--challenges-only", ...engine], env)
    .waitFor(/is waiting/);
  const guest = await connect(t, server);
  for (const expected of ["accepted", "accepted", "declined"]) {
    await guest.must({ type: "challenge", name: "Robot", clock: SLOW });
    assert.equal((await guest.next("challenge", ({ status }) => status !== "open")).status, expected);
  }
});
