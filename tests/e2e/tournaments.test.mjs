import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { autoplay } from "../support/autoplay.mjs";
import { assertValid, connect } from "../support/client.mjs";
import { BLITZ, botToken, PASSWORD, profileOf, register } from "../support/members.mjs";
import { binary, scratchFolder, startServer, terminalUser } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";

const ENGINE = ["--protocol", "gtp", "--engine", `'${binary("othello-engine")}' gtp --move-ms 1`];

/** A random mover that goes to every game of its own. */
async function seatBot(t, server, token) {
  const bot = autoplay(await connect(t, server, { token }));
  const join = (game) => bot.send({ type: "join", game });
  bot.socket.on(
    "message",
    () => bot.received.at(-1).type === "game_started" && join(bot.received.at(-1).game),
  );
  for (const game of [
    ...bot.welcome.games,
    ...bot.received.filter((m) => m.type === "game_started").map((m) => m.game),
  ])
    join(game);
  return bot;
}

/** The standings from nothing but the games' names and moves. Whoever has no game in a round had the bye. */
function standingsFrom(games, names, rounds) {
  const results = new Map(names.map((name) => [name, []]));
  for (const { black, white, moves, first } of games) {
    const { board, legal } = replay(first, moves);
    assert.deepEqual(legal, []);
    const [x, o] = ["X", "O"].map((disc) => board.split(disc).length - 1);
    const official = x === o ? 32 : x > o ? 64 - o : x;
    results.get(black).push({ against: white, discs: official });
    results.get(white).push({ against: black, discs: 64 - official });
  }
  const sum = (name, bye, worth) =>
    results.get(name).reduce((all, game) => all + worth(game), bye * (rounds - results.get(name).length));
  const points = (name) => sum(name, 1, ({ discs }) => (1 + Math.sign(discs - 32)) / 2);
  for (const own of results.values())
    assert.ok(new Set(own.map(({ against }) => against)).size === own.length && own.length >= rounds - 1);
  const rows = names.map((name) => ({
    name,
    points: points(name),
    quotient: sum(name, 32 + 6 * points(name), ({ against, discs }) => discs + 6 * points(against)),
    discs: sum(name, 32, ({ discs }) => discs),
  }));
  const lead = (a, b) => a.points - b.points || a.quotient - b.quotient || a.discs - b.discs;
  return rows.map((row) => ({ ...row, rank: 1 + rows.filter((other) => lead(other, row) > 0).length }));
}

test("a Swiss of 33 bots runs through two SIGKILLs, and its games give its standings", async (t) => {
  const server = await startServer(t, { args: ["--no-rate-limits"] });
  let director = await register(t, server, "Dee");
  await director.must({
    type: "create_tournament",
    name: "Bot cup",
    rounds: 5,
    clock: BLITZ,
    rated: true,
    bots: true,
    balanced: true,
    break_ms: 0,
  });
  const { tournament } = await director.latest("tournament");
  const names = Array.from({ length: 33 }, (_, number) => `Bot ${number}`);
  const tokens = [];
  const owners = [director, await register(t, server, "Eve")];
  const ownerOf = (name) => owners[names.indexOf(name) % 2];
  for (const name of names) tokens.push(await botToken(ownerOf(name), name));
  const ours = terminalUser(t, server).start(["bot", "--tournament", tournament, ...ENGINE], {
    OTHELLO_TOKEN: tokens.pop(),
  });
  await ours.waitFor(/has entered/);
  const seatAll = () => Promise.all(tokens.map((token) => seatBot(t, server, token)));
  for (const bot of await seatAll()) await bot.must({ type: "enter", tournament });
  await director.must({ type: "watch_tournament", tournament });
  await director.must({ type: "direct_tournament", tournament, action: "start" });

  const someAreOver = ({ pairings }) => pairings.boards.some(({ score }) => score);
  for (const isMoment of [
    (news) => news.round >= 2,
    (news) => news.round > 3 || (news.round === 3 && someAreOver(news)),
  ]) {
    assert.equal((await director.next("tournament", isMoment)).status, "playing");
    await server.restart("SIGKILL");
    director = await connect(t, server, { token: director.welcome.token });
    await director.must({ type: "watch_tournament", tournament });
    await seatAll();
  }
  const { standings } = await director.next("tournament", ({ status }) => status === "finished");
  assert.equal(await ours.ended(), 0, ours.stderr);

  const file = await (await fetch(`${server.url}/api/v1/tournaments/${tournament}.json`)).text();
  const games = file
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual(
    games.map(({ event, round }) => [event, round]),
    Array.from({ length: 80 }, (_, index) => ["Bot cup", `${(index >> 4) + 1}`]),
  );
  const expected = standingsFrom(games, names, 5);
  assert.deepEqual(
    standings.map(({ player: { name }, points, quotient, discs, rank }) => ({
      name,
      points,
      quotient,
      discs,
      rank,
    })),
    standings
      .map(({ player }) => expected.find(({ name }) => name === player.name))
      .sort((a, b) => a.rank - b.rank),
  );
  const rated = games.filter(({ black, white }) => ownerOf(black) !== ownerOf(white));
  for (const name of names) {
    assert.equal(
      (await profileOf(server, name)).history.length,
      rated.filter(({ black, white }) => black === name || white === name).length,
    );
  }
});

test("a club night is directed from a terminal, from a roster to the exports", async (t) => {
  const server = await startServer(t);
  const { run } = terminalUser(t, server);
  await run("register Dee", PASSWORD);
  const [link] = (await run("tournament new Tuesday --over-the-board --rounds 1")).match(/http\S+/);
  const roster = join(scratchFolder(), "roster.csv");
  const names = Array.from({ length: 510 }, (_, number) => `Z\u00f6e ${number};${number}`);
  writeFileSync(roster, `Name;Rating\r\n=SUM(A1);2000\r\n${names.join("\r\n")}\r\n`, "latin1");
  await run(`tournament add ${link} @Dee --roster ${roster} --encoding windows-1252`);
  assert.match(await run(`tournament add ${link} Extra`, "", 1), /full, at 512/);
  await run(["tournament", "withdraw", link, "zöe 0"]);
  await run(`tournament start ${link}`);
  assert.match(await run(`tournament result ${link} 1 40-23`, "", 1), /add up to 64/);
  assert.match(await run(`tournament result ${link} 1 40-24`), /1 {2}=SUM\(A1\) v .*: 40-24/);
  assert.match(await run(`tournament show ${link} --round 1`), /Zöe 1 has a bye/);
  await run(`tournament finish ${link}`);
  assert.match(await run("tournament"), /Tuesday: finished, 511 entered/);
  assert.match(
    await run(`tournament export ${link}`),
    /^\ufeffRank,Name,.*\r\n1,"'=SUM\(A1\)",1,40,40,no,"Black 40-24 v Zöe/,
  );
});

test("a terminal is taken to its board in each round", async (t) => {
  const server = await startServer(t);
  const director = await register(t, server, "Dee");
  await director.must({
    type: "create_tournament",
    name: "Match",
    system: "double_round_robin",
    clock: BLITZ,
    break_ms: 0,
  });
  const { tournament } = await director.latest("tournament");
  const player = terminalUser(t, server).start(`--name Ann tournament play ${tournament}`);
  await player.waitFor(/waiting to start/);
  await director.must({ type: "enter", tournament });
  await director.must({ type: "direct_tournament", tournament, action: "start" });
  await player.waitFor(/You play White/);
  player.type("resign");
  await player.waitFor(/You play Black/);
  await director.must({
    type: "set_result",
    tournament,
    round: 2,
    board: 1,
    score: { black: 40, white: 24 },
  });
  assert.equal(await player.ended(), 0, player.stderr);
  assert.match(player.stdout, /40-24 by the director's decision.*finished.*1 +1 +100 +88 +@Dee/s);
});

test("exports agree with the standings, and a profile does not lead to a tournament by link", async (t) => {
  const server = await startServer(t);
  const get = async (path) => (await fetch(`${server.url}/api/v1/${path}`)).text();
  const dee = await register(t, server, "Dee");
  await dee.must({
    type: "create_tournament",
    name: "Cup",
    clock: BLITZ,
    rated: true,
    rounds: 2,
    break_ms: 0,
  });
  const { tournament } = await dee.latest("tournament");
  const players = { black: await register(t, server, "Ann"), white: await register(t, server, "Bob") };
  for (const player of Object.values(players)) await player.must({ type: "enter", tournament });
  await dee.must({ type: "watch_tournament", tournament });
  await dee.must({ type: "direct_tournament", tournament, action: "start" });
  const { game } = await players.black.next("game_started");
  await players.black.must({ type: "resign", game });
  await dee.next("tournament", ({ round }) => round === 2);
  await dee.must({ type: "set_result", tournament, round: 1, board: 1, score: { black: 40, white: 24 } });
  await players.white.must({ type: "delete_account", password: PASSWORD });
  await dee.next("tournament", ({ status }) => status === "finished");

  for (const path of [`tournaments/${tournament}.pgn`, `games/${game}.pgn`])
    assert.match(await get(path), /\[Result "40-24"\]/, path);
  assert.match(await get(`tournaments/${tournament}.pgn`), /\[Termination "forfeit"\]/);
  assert.match(await get(`tournaments/${tournament}.ggf`), /CO\[ending forfeit\]/);
  assert.match(await get(`tournaments/${tournament}.csv`), /64-0 by forfeit v Anonymous/);
  assert.match(await terminalUser(t, server).run(`tournament show ${tournament}`), / by forfeit /);
  assert.equal((await profileOf(server, "Ann")).games.length, 2);
  for (const path of ["members/Ann", `games/${game}`, `games/${game}.json`])
    assert.ok(!(await get(path)).includes(tournament), path);
});

test("a director corrects a rating and hears of too many rounds, and a member declines", async (t) => {
  const server = await startServer(t);
  const [dee, mia] = [terminalUser(t, server), terminalUser(t, server)];
  await dee.run("register Dee", PASSWORD);
  await mia.run("register Mia", PASSWORD);
  const [, code] = (await dee.run("tournament new Cup --over-the-board")).match(/\((\w{8})\)/);
  await dee.run(`tournament add ${code} Zed,1200 Cy @Mia`);
  assert.match(await dee.run(`tournament add ${code} Zed,1400`), /Zed, seeded at 1400.*Mia .* is invited/s);
  assert.match(await mia.run("tournament"), new RegExp(`invited to: 1\\n${code}`));
  assert.match(await mia.run(`tournament withdraw ${code}`), /no longer open/);
  assert.match(
    await dee.run(`tournament start ${code}`),
    /round 1 of 5.*with 2 players, pairings repeat after round 1/s,
  );
});

async function cupOf(t, server) {
  const user = terminalUser(t, server);
  await user.run("register Dee", PASSWORD);
  const [, code] = (await user.run("tournament new Cup --over-the-board")).match(/\/t\/(\w+)/);
  const file = join(scratchFolder(), "roster.csv");
  function add(bytes, flags = "", status = 0) {
    writeFileSync(file, bytes);
    return user.run(`tournament add ${code} --roster ${file} ${flags}`.trim(), "", status);
  }
  const now = async () => (await fetch(`${server.url}/api/v1/tournaments/${code}`)).json();
  return { ...user, code, add, now };
}

test("a roster is shown with its columns first, and the director can choose others", async (t) => {
  const { add, now } = await cupOf(t, await startServer(t));
  const roster = "Rang;Nom;Elo;Blitz\n1;Ann Lee;1650;1500\n2;Bo Ray;x;1700\n;Total;;\n";
  const shown = await add(roster, "--dry-run");
  assert.match(shown, /Column 1, "Rang": not used.*"Nom": name.*"Elo": rating.*1650 {2}Ann Lee/s);
  assert.match(shown, /Line 3: "x" is no rating.*Line 4: "Total" is left out.*Nobody was added/s);
  assert.match(await add(Buffer.from("Zo\xeb", "latin1"), "", 1), /line 1 .* not UTF-8.*--encoding/);
  assert.match(await add(roster, "--name-column Z", 1), /no column "Z"/);
  assert.equal((await now()).entrant_count, 0);
  await add(roster, "--rating-column blitz");
  assert.deepEqual(
    (await now()).standings.map(({ player, rating }) => [player.name, rating]),
    [
      ["Ann Lee", 1500],
      ["Bo Ray", 1700],
    ],
  );
});

test("a roster of 512 of the longest names goes in whole or not at all", async (t) => {
  const { add, now } = await cupOf(t, await startServer(t));
  const names = Array.from({ length: 511 }, (_, number) => `${"𠮷".repeat(29)}${number},1500`);
  assert.match(await add([...names, "@nobody"].join("\n"), "", 1), /nobody/);
  assert.equal((await now()).entrant_count, 0);
  await add([...names, "@Dee"].join("\n"));
  assert.equal((await now()).entrant_count, 512);
});

test("a list in parts adds nobody until all have come in order", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  const twin = await connect(t, server, { token: dee.welcome.token });
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  const part = (name, offset) => ({
    type: "add_entrants",
    tournament,
    entrants: [{ name }],
    offset,
    total: 3,
  });
  const count = async () =>
    (await (await fetch(`${server.url}/api/v1/tournaments/${tournament}`)).json()).entrant_count;
  assert.equal((await dee.ask(part("B", 1))).reason, "list_out_of_order");
  assert.equal((await (await connect(t, server)).ask(part("A", 0))).code, "forbidden");
  await dee.must(part("A", 0));
  await dee.must(part("B", 1));
  assert.equal((await twin.ask(part("C", 2))).reason, "list_out_of_order");
  assert.equal((await dee.ask(part("D", 3))).code, "bad_message");
  assert.equal(await count(), 0);
  await dee.must(part("C", 2));
  assert.equal((await dee.ask(part("C", 2))).reason, "list_out_of_order");
  assert.equal(await count(), 3);
});

test("standings read back as a roster keep their members", async (t) => {
  const server = await startServer(t);
  const { run, add, code } = await cupOf(t, server);
  await add("@Dee\nAnn Lee\n");
  const body = await run(`tournament export ${code}`);
  const roster = await (await fetch(`${server.url}/api/v1/import/roster`, { method: "POST", body })).json();
  assertValid("RosterDocument", roster);
  assert.deepEqual(roster.entrants, [{ name: "@Dee" }, { name: "Ann Lee" }]);
});
