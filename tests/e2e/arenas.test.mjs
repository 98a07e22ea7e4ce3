// Arenas and the league with the real programs, and what bots read over HTTP.
import assert from "node:assert/strict";
import { join } from "node:path";
import test from "node:test";
import { autoplay } from "../support/autoplay.mjs";
import { assertValid, connect, startGame } from "../support/client.mjs";
import { startCluster } from "../support/cluster.mjs";
import { SHORTEST_GAME } from "../support/federation.mjs";
import { BLITZ, botToken, PASSWORD, register, SLOW } from "../support/members.mjs";
import { root, startCli, startServer, terminalUser } from "../support/programs.mjs";

const ARENA = {
  type: "create_tournament",
  name: "Blitz",
  system: "arena",
  duration_ms: 3_600_000,
  clock: BLITZ,
};
const program = (habit = "") =>
  `'${process.execPath}' '${join(root, "tests/support/fake-codingame.mjs")}' ${habit}`;
const startBot = (t, server, habit, args, env) =>
  startCli(
    t,
    ["--server", server.url, "bot", "--engine", program(habit), "--protocol", "codingame", ...args],
    { env },
  );

async function read(server, route) {
  const body = await (await fetch(`${server.url}/api/v1/${route}`)).json();
  assertValid("ServerMessage", body);
  return body;
}

/** Plays each game that it is given. */
function regular(client) {
  client.socket.on("message", () => {
    const { type, game } = client.received.at(-1);
    if (type === "game_started") client.send({ type: "join", game });
  });
  return autoplay(client);
}

test("bots play an arena through a crash, and a terminal plays, pauses and sees the podium", async (t) => {
  const server = await startServer(t);
  const dee = terminalUser(t, server);
  await dee.run("register Dee", `${PASSWORD}\n`);
  const [code] = (await dee.run("tournament new Blitz --system arena --minutes 30")).match(/(?<=\/t\/)\w{8}/);
  const on = (command, rest = "") => dee.run(`tournament ${command} ${code} ${rest}`.trim());
  const steady = startBot(t, server, "", ["--tournament", code, "--name", "Steady"]);
  const brief = startBot(t, server, "", ["--tournament", code, "--name", "Brief", "--games", "3"]);
  await Promise.all([steady, brief].map((bot) => bot.waitFor(/has entered/)));
  await on("start");
  await brief.waitFor(/Rank \d of 2/);
  await server.restart("SIGKILL");
  assert.equal(await brief.ended(), 0, brief.stderr);

  const player = terminalUser(t, server).start(`--name Pia tournament play ${code}`);
  await player.waitFor(/Steady.*(Black|White) to move|Your move/s);
  player.type("quit");
  assert.equal(await player.ended(), 0, player.stderr);
  assert.match(player.stdout, /You are paused, and keep your points/);
  assert.match(await on("show"), /Brief.*, paused\n.*Top boards.*Pia.*\d+:\d\d left/s);
  assert.match(await on("finish"), /finished.*First place: (Steady|Brief)/s);
  assert.equal(await steady.ended(), 0, steady.stderr);

  const { standings } = await read(server, `tournaments/${code}`);
  const games = ({ arena: { tally } }) => tally.wins + tally.draws + tally.losses;
  assert.equal(games(standings.find((placing) => placing.player.name === "Brief")), 3);
  assert.equal((await on("show", "--player brief")).match(/\+\d {2}Steady: /g).length, 3);
  assert.equal((await on("export", "--to pgn")).match(/\[Event "Blitz"\]/g).length, 3);
  assert.match(await on("export"), /Rank,Name,Points,Performance.*\r\n1,"(Steady|Brief)",\d+,/);
});

test("the league ranks bots, and tells an owner what went wrong with theirs", async (t) => {
  const server = await startServer(t);
  const { run } = terminalUser(t, server);
  await run("register Dee", `${PASSWORD}\n`);
  assert.match(await run("league"), /Nobody has entered yet.*--league/s);
  const guest = startBot(t, server, "", ["--league"]);
  assert.equal(await guest.ended(), 1);
  assert.match(guest.stderr, /the league is for bot accounts/);

  const [token] = (await run("bots add Clumsy")).match(/m1\.\S+/);
  const env = { OTHELLO_TOKEN: await botToken(await register(t, server, "Ann"), "Sound") };
  const sound = startBot(t, server, "", ["--league"], env);
  const fan = await connect(t, server);
  await fan.must({ type: "watch_tournament", tournament: "BOTSBOTS" });
  await fan.next("tournament", ({ standings }) => standings[0]?.arena.state === "waiting");
  for (const [bot, message] of [
    [startBot(t, server, "", ["--league"], env), /another process is playing this bot/],
    [startBot(t, server, "", ["--league"], { OTHELLO_TOKEN: "m1.wrong" }), /OTHELLO_TOKEN .* renew-token/],
    [startCli(t, ["--server", server.url, "bots", "losses", "Clumsy"], { env }), /that of Sound/],
  ]) {
    assert.equal(await bot.ended(), 1);
    assert.match(bot.stderr, message);
  }
  const clumsy = startBot(t, server, "illegal", ["--league", "--games", "2"], { OTHELLO_TOKEN: token });
  assert.equal(await clumsy.ended(), 0, clumsy.stderr);
  await sound.waitFor(/Rank 1 of 2, rated \d+ \+\/- \d+/);
  assert.equal(await sound.stop("SIGINT"), 0);
  assert.match(
    await run("league"),
    /1 +\d+ \+\/- \d+ +1-0-0 +@Sound, paused\n.*Head to head.*1 +\. +1-0-0 {2}@Sound/s,
  );
  assert.match(await run("bots losses clumsy"), /against @Sound .*: gave an illegal move \(.*answered "d4"/);
});

test("a bot that crashes or hangs in a tournament with rounds loses that game, and plays the next", async (t) => {
  const server = await startServer(t);
  await Promise.all(
    ["crash", "hang"].map(async (habit) => {
      const dee = await register(t, server, `Dee ${habit}`);
      await dee.must({
        type: "create_tournament",
        name: habit,
        rounds: 1,
        games_per_pairing: 2,
        clock: { initial_ms: habit === "hang" ? 3000 : 60_000 },
      });
      const { tournament } = await dee.latest("tournament");
      await regular(await connect(t, server)).must({ type: "enter", tournament });
      const bot = startBot(t, server, habit, ["--tournament", tournament]);
      await bot.waitFor(/has entered/);
      await dee.must({ type: "direct_tournament", tournament, action: "start" });
      assert.equal(await bot.ended(), 0, bot.stderr);
      assert.equal(bot.stdout.match(/playing (Black|White)/g).length, 2);
      assert.match(bot.stderr, habit === "crash" ? /exited with status 3/ : /when its time ran out/);
    }),
  );
});

test("a bot whose file is called like a member is told what to do", async (t) => {
  const server = await startServer(t);
  await register(t, server, "fake-codingame");
  const bot = startBot(t, server, "", ["--computer", "1"]);
  assert.equal(await bot.ended(), 1);
  assert.match(bot.stderr, /"fake-codingame", is taken.*OTHELLO_TOKEN.*--name/);
});

test("the lobby, the tournaments and a stored review are read over HTTP", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  const open = [
    await dee.must({ type: "create", public: true }),
    await dee.must({ type: "create", public: true, clock: SLOW }),
  ];
  assert.deepEqual(
    (await read(server, "lobby")).open.map(({ game }) => game),
    open.map(({ game }) => game),
  );
  await dee.must({ ...ARENA, public: true });
  await dee.must({ ...ARENA, name: "By link" });
  const listed = await read(server, "tournaments");
  assert.deepEqual([listed.own, listed.public.map(({ name }) => name)], [[], ["Blitz"]]);
  assert.equal((await read(server, "tournaments?offset=-1")).reason, "wrong_value");

  const { game, white, play } = await startGame(t, server, { first: "black" });
  assert.equal((await read(server, `reviews/${game}`)).reason, "review_of_unfinished");
  await play(SHORTEST_GAME);
  assert.equal((await read(server, `reviews/${game}`)).reason, "review_not_stored");
  await white.must({ type: "review", game });
  assert.deepEqual(await read(server, `reviews/${game}`), await white.latest("review"));
});

test("a club's arena pairs players from every node of a cluster, and counts for its season", async (t) => {
  const { nodes } = await startCluster(t, 2);
  const dee = await register(t, nodes[0], "Dee");
  await dee.must({ type: "create_club", name: "Discs", access: "link" });
  const { club, page } = await dee.latest("club");
  await dee.must({ type: "set_season", club, name: "Spring" });
  const [ann, bob] = [await register(t, nodes[0], "Ann"), await register(t, nodes[1], "Bob")].map(regular);
  for (const member of [ann, bob]) await member.must({ type: "join_club", club, key: page.key });
  await dee.must({ ...ARENA, club, club_only: true, season: 1, games_per_pairing: 2, starts_at: Date.now() });
  const { tournament } = await dee.latest("tournament");
  // Neither has sent the arena's node anything.
  await dee.must({ type: "add_entrants", tournament, entrants: [{ name: "@Ann" }, { name: "@Bob" }] });
  await dee.must({ type: "watch_tournament", tournament });
  await dee.next("tournament", ({ standings }) => standings[0]?.points > 0);
  assert.equal(
    (await (await connect(t, nodes[1])).ask({ type: "standings", tournament })).code,
    "no_such_tournament",
  );
  await dee.must({ type: "direct_tournament", tournament, action: "finish" });

  await bob.must({ type: "scorecard", tournament, player: bob.welcome.player.id });
  assert.equal((await bob.latest("scorecard")).pairings.at(-1).games.length, 2);
  await bob.must({ type: "season", club, season: 1 });
  assert.equal(
    (await bob.latest("season")).standings.reduce((sum, { points }) => sum + points, 0),
    340,
  );
  await bob.must({ type: "club", club });
  assert.deepEqual(
    (await bob.latest("club")).page.members.map(({ online }) => online),
    [true, true, true],
  );
  await bob.must({ type: "list_clubs", search: "disc" });
  await bob.must({ type: "list_tournaments" });
  assert.equal((await bob.latest("tournaments")).own.length, 1);
  const headers = { Authorization: `Bearer ${bob.welcome.token}` };
  assert.match(
    await (await fetch(`${nodes[1].url}/api/v1/tournaments/${tournament}.pgn`, { headers })).text(),
    /Event "Blitz"/,
  );
});
