// Accounts, ratings and pairing with the real programs.
import assert from "node:assert/strict";
import test from "node:test";
import { autoplay, finalState } from "../support/autoplay.mjs";
import { assertValid, connect } from "../support/client.mjs";
import { appoint, BLITZ, PASSWORD, profileOf, ratedGame, register } from "../support/members.mjs";
import { binary, startServer, terminalUser } from "../support/programs.mjs";

test("each rated game counts once, wherever a SIGKILL falls", async (t) => {
  const server = await startServer(t, { args: ["--no-rate-limits"] });
  const tokens = [
    (await register(t, server, "Ann")).welcome.token,
    (await register(t, server, "Zoë/1")).welcome.token,
  ];
  const games = [];
  for (const heardBeforeKill of [0, 1, 7, 19, null]) {
    const [ann, zoe] = await Promise.all(tokens.map((token) => connect(t, server, { token })));
    for (let count = 0; count < 20; count++) games.push(await ratedGame(ann, zoe));
    const endings = games.map((game) => ann.ask({ type: "resign", game }).catch(() => {}));
    await (heardBeforeKill === null ? Promise.all(endings) : endings.at(heardBeforeKill - 20));
    await server.restart("SIGKILL");
  }
  const changes = [];
  for (const game of games)
    changes.push(
      (await (await fetch(`${server.url}/api/v1/games/${game}`)).json()).room.rating_changes.black,
    );
  const profile = await profileOf(server, "ZOË/1");
  assertValid("ProfileMessage", profile);
  assert.deepEqual(profile.tally, { wins: 100, draws: 0, losses: 0 });
  const ratings = [1500, ...profile.history.map(({ rating }) => rating)];
  assert.deepEqual(
    changes.sort((a, b) => a.before - b.before || a.after - b.after),
    ratings.slice(1).map((after, index) => ({ before: ratings[index], after })),
  );
  const board = await (await fetch(`${server.url}/api/v1/leaderboard`)).json();
  assert.deepEqual(
    board.leaders.map(({ player }) => player.name),
    ["Zoë/1", "Ann"],
  );
  assert.equal((await profileOf(server, "Nobody")).code, "no_such_player");
  assert.match(await (await fetch(`${server.url}/api/v1/games/${games[0]}.ggf`)).text(), /RB\[1500/);
});

test("an account's life in the terminal", async (t) => {
  const server = await startServer(t);
  const [ann, laptop] = [terminalUser(t, server), terminalUser(t, server)];
  await ann.run("new --computer 1 --color white", "resign\n");
  assert.match(await ann.run("register Ann", "short\n", 1), /at least 8 characters/);
  assert.match(await ann.run("register Ann", `\ufeff${PASSWORD}\r\n`), /logged in as @Ann \(1500\?\)/);
  assert.match(await ann.run("games --finished"), /@Ann/);
  assert.match(await laptop.run("login ann", "wrong\n", 1), /password is wrong/);
  assert.match(await laptop.run("--name Ann lobby", "", 1), /member's name/);
  await laptop.run("login @ann", PASSWORD);
  await ann.run("account password", `${PASSWORD}\nbattery staple\n`);
  assert.match(await laptop.run("profile", "", 1), /othello login/);
  await laptop.run("logout");
  assert.match(await laptop.run("profile Ann"), /0 won, 0 drawn, 0 lost/);
  await laptop.run("login Ann", "battery staple");
  await laptop.run("logout --everywhere");
  await ann.run("bots", "", 1);
  await ann.run("login Ann", "battery staple");
  await ann.run("account delete", "battery staple");
  assert.match(await ann.run("profile Ann", "", 1), /no member is called "Ann"/);
});

test("an administrator's work in the terminal", async (t) => {
  const server = await startServer(t);
  await server.stop();
  const password = await appoint(server, "Root");
  await server.start();
  const [root, ann] = [terminalUser(t, server), terminalUser(t, server)];
  await root.run("login Root", password);
  const guest = await connect(t, server, { name: "Gus" });
  await root.run("admin mute gus");
  assert.match(await root.run("admin find"), /Gus, muted, online/);
  await root.run("admin close");
  assert.match(await ann.run("new", "", 1), /members only/);
  const [code] = (await root.run("admin invite")).split("\n");
  await ann.run(`register Ann --invitation ${code.toLowerCase()}`, PASSWORD);
  assert.match(await ann.run("admin open", "", 1), /only an administrator/);
  const [, game] = (await ann.run("new --computer 1 --color white", "e3\nresign\n")).match(/in game (\w+)/);
  assert.match(await ann.run(`export ${game}`), /^e3/);
  assert.match(await root.run(`watch ${game}`), /resigned/);
  const reset = (await root.run("admin reset-password Ann")).trim().split("\n").at(-1);
  await ann.run("login Ann", reset);
  const waiting = ann.start("seek");
  await waiting.waitFor(/Looking for an opponent/);
  await root.run("admin ban Ann");
  assert.equal(await waiting.ended(), 1);
  assert.match(waiting.stderr, /banned/);
  assert.equal(guest.closeCode, 1008);
});

test("a terminal is paired across a restart, and sees its rating change", async (t) => {
  const server = await startServer(t);
  const ann = terminalUser(t, server);
  await ann.run("register Ann", PASSWORD);
  const seeker = ann.start("seek --rated");
  await seeker.waitFor(/Looking for an opponent \(5\+3, rated/);
  await server.restart();
  const bob = await register(t, server, "Bob");
  await bob.must({ type: "seek", clock: BLITZ, rated: true });
  const { game } = await bob.next("game_started");
  await bob.must({ type: "join", game });
  seeker.type("hide");
  await seeker.waitFor(/chat is hidden/, "stderr");
  await bob.must({ type: "chat", game, text: "unheard" });
  await bob.must({ type: "resign", game });
  await seeker.waitFor(/Your rating: 1500 -> 1662 \(\+162\)/);
  assert.doesNotMatch(seeker.stdout, /unheard/);
  assert.match(await ann.run("leaderboard"), /1662\? +@Ann.*\n.*1338\? +@Bob/);
});

test("terminals challenge each other, and a bot account accepts until its token is revoked", async (t) => {
  const server = await startServer(t);
  const [ann, gus] = [terminalUser(t, server), terminalUser(t, server)];
  await ann.run("register Ann", PASSWORD);
  const host = ann.start("accept");
  await host.waitFor(/Waiting for a challenge/);
  assert.match(await gus.run("challenge ann --color black", "resign\n"), /You play Black.*Black resigned/s);
  await host.waitFor(/White wins/);

  const [token] = (await ann.run("bots add Annbot")).split("\n");
  const engine = `'${binary("othello-engine")}' gtp --move-ms 2`;
  const bot = gus.start(["bot", "--challenges-only", "--protocol", "gtp", "--engine", engine], {
    OTHELLO_TOKEN: token,
  });
  await bot.waitFor(/@Annbot \(bot, 1500\?\) is waiting for challenges/);
  const bob = autoplay(await register(t, server, "Bob"));
  await bob.must({ type: "challenge", name: "annbot", clock: BLITZ, rated: true });
  const { game } = await bob.next("game_started");
  await bob.must({ type: "join", game });
  await finalState(bob, game);
  assert.match(await ann.run("leaderboard --bots"), /@Annbot \(online\)/);
  await ann.run("bots renew-token Annbot");
  assert.equal(await bot.ended(), 1);
  assert.match(bot.stderr, /OTHELLO_TOKEN does not work.*renew-token/);
});
