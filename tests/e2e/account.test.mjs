// Recovery codes, logins and a player's own data, with the real programs.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { connect, open, startGame } from "../support/client.mjs";
import { playerList } from "../support/federation.mjs";
import {
  administrator,
  appoint,
  BLITZ,
  botToken,
  dataOf,
  PASSWORD,
  ratedGame,
  register,
  SLOW,
} from "../support/members.mjs";
import { scratchFolder, startServer, terminalUser } from "../support/programs.mjs";
import { newKeys, startPushService, TRUSTING } from "../support/push-service.mjs";

const NEW_PASSWORD = "battery staple";
const FIREFOX = "Mozilla/5.0 (Android 14; Mobile; rv:133.0) Gecko/133.0 Firefox/133.0";

const hello = async (t, server, fields) =>
  (await open(t, server)).ask({ type: "hello", protocol: 1, ...fields });
const recover = (t, server, recovery_code, more) =>
  hello(t, server, { name: "Ann", recovery_code, password: NEW_PASSWORD, ...more });

async function loginsOf(client) {
  await client.must({ type: "list_logins" });
  return client.latest("logins");
}

test("a recovery code works once, sets the password and ends the other logins", async (t) => {
  const server = await startServer(t);
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")];
  const codes = ann.welcome.recovery_codes;
  assert.equal(new Set([...codes, ...bob.welcome.recovery_codes]).size, 20);
  for (const [code, more] of [[bob.welcome.recovery_codes[0]], ["x"], [codes[0], { name: "Nobody" }]]) {
    const refusal = await recover(t, server, code, more);
    assert.deepEqual([refusal.code, refusal.reason], ["bad_login", "wrong_recovery_code"]);
  }
  // A password that is too short does not cost the code.
  assert.equal((await recover(t, server, codes[0], { password: "short" })).type, "error");

  const welcome = await recover(t, server, ` ${codes[0].toLowerCase().replaceAll("-", " ")} `, {
    name: "ANN",
  });
  assert.deepEqual([welcome.player.id, welcome.recovery_codes], [ann.welcome.player.id, undefined]);
  assert.equal(await ann.closed(), 1008);
  await server.restart("SIGKILL");
  assert.equal((await hello(t, server, { token: ann.welcome.token })).code, "bad_token");
  assert.equal((await hello(t, server, { name: "Ann", password: PASSWORD })).code, "bad_login");
  assert.equal((await recover(t, server, codes[0])).reason, "wrong_recovery_code");
  const back = await connect(t, server, { name: "Ann", password: NEW_PASSWORD });
  assert.equal((await loginsOf(back)).recovery_codes_left, 9);

  const both = await Promise.all([1, 2].map(() => recover(t, server, codes[1].replaceAll("-", ""))));
  assert.deepEqual(both.map(({ type }) => type).sort(), ["error", "welcome"]);
});

test("new codes, a new password and an administrator's reset each end the old codes", async (t) => {
  const server = await startServer(t);
  const [root, ann] = [await administrator(t, server), await register(t, server, "Ann")];
  const assertEnded = async ([code]) =>
    assert.equal((await recover(t, server, code)).reason, "wrong_recovery_code");
  async function renew(client, request) {
    await client.must(request);
    const { codes } = client.received.findLast(({ type }) => type === "recovery_codes");
    assert.equal(new Set(codes).size, 10);
    return codes;
  }
  assert.equal((await ann.ask({ type: "new_recovery_codes", password: "wrong" })).code, "bad_login");
  const second = await renew(ann, { type: "new_recovery_codes", password: PASSWORD });
  await assertEnded(ann.welcome.recovery_codes);
  const third = await renew(ann, { type: "change_password", password: PASSWORD, new_password: NEW_PASSWORD });
  await assertEnded(second);
  assert.equal((await recover(t, server, third.pop())).type, "welcome");

  await root.must({ type: "reset_password", player: ann.welcome.player.id });
  await assertEnded(third);
  const { password } = await root.latest("new_password");
  const back = await connect(t, server, { name: "Ann", password });
  assert.equal((await loginsOf(back)).recovery_codes_left, 0);
  const fourth = await renew(back, { type: "new_recovery_codes", password });
  await appoint(server, "Ann");
  await assertEnded(fourth);
});

test("a recovery code works after too many wrong passwords, but lifts no ban", async (t) => {
  const server = await startServer(t, { args: ["--wrong-passwords-per-name-per-hour", "1"] });
  const [root, bob] = [await administrator(t, server), await register(t, server, "Bob")];
  const [code] = (await register(t, server, "Ann")).welcome.recovery_codes;
  for (const refusal of ["bad_login", "rate_limited"])
    assert.equal((await hello(t, server, { name: "Ann", password: "forgotten" })).code, refusal);
  assert.equal((await recover(t, server, code)).type, "welcome");
  await root.must({ type: "moderate", player: bob.welcome.player.id, banned: true });
  assert.equal((await recover(t, server, bob.welcome.recovery_codes[0], { name: "Bob" })).code, "banned");
});

test("a member sees their logins, and ends one of them but nobody else's", async (t) => {
  const server = await startServer(t);
  const began = Date.now();
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")];
  const phone = await open(t, server, { headers: { "User-Agent": FIREFOX } });
  const { token } = await phone.must({ type: "hello", protocol: 1, name: "Ann", password: PASSWORD });
  const { logins } = await loginsOf(ann);
  assert.deepEqual(
    logins.map(({ device, current }) => [device, current]),
    [
      ["", true],
      ["Firefox, Android", false],
    ],
  );
  for (const time of logins.flatMap(({ first_seen, last_seen }) => [first_seen, last_seen]))
    assert.ok(time > began - 3_600_000 && time <= Date.now());
  const { login } = logins[1];
  assert.equal((await loginsOf(phone)).logins[0].login, login);

  assert.equal((await bob.ask({ type: "log_out", login })).reason, "no_such_login");
  await phone.must({ type: "ping" });
  await ann.must({ type: "log_out", login });
  assert.equal(await phone.closed(), 1008);
  assert.equal((await ann.ask({ type: "log_out", login })).reason, "no_such_login");
  await server.restart("SIGKILL");
  assert.equal((await hello(t, server, { token })).code, "bad_token");
  assert.deepEqual((await loginsOf(await connect(t, server, { token: ann.welcome.token }))).logins, [
    logins[0],
  ]);
});

/** Leaves something of each kind under that name. What is private has "NAME's" in it. */
async function live(server, client, service) {
  const { name } = client.welcome.player;
  const post = async (path, body) => {
    const headers = { "Othello-Token": client.welcome.token };
    assert.ok((await fetch(`${server.url}/api/v1/${path}`, { method: "POST", headers, body })).ok, path);
  };
  const { p256dh, auth } = newKeys();
  const endpoint = `${service.origin}/secret-path-of-${name}`;
  await client.must({ type: "subscribe_push", endpoint, p256dh, auth, kinds: [] });
  const bot = await botToken(client, `${name}'s bot`);
  await post(`studies?name=${name}'s study`, "f5d6");
  await post("import/players", playerList(3));
  await client.must({ type: "create_club", name: `${name}'s club`, access: "link" });
  const { key } = (await client.latest("club")).page;
  await client.must({ type: "create_tournament", name: `${name}'s cup`, clock: BLITZ });
  await client.must({ type: "vacation", days: 1 });
  await client.must({ type: "puzzle", kind: "daily" });
  await client.must({ type: "finish_puzzle", puzzle: (await client.latest("puzzle")).puzzle, moves: "" });
  const { token, recovery_codes } = client.welcome;
  return { bot, secrets: [token, bot, p256dh, auth, "secret-path", key, ...recovery_codes] };
}

test("the download holds a member's data, nobody else's and no secret", async (t) => {
  const [server, service] = [await startServer(t, TRUSTING), await startPushService(t)];
  const root = await administrator(t, server, "Moderator");
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")];
  const [own, other] = [await live(server, ann, service), await live(server, bob, service)];
  const guest = await connect(t, server, { name: "Ann as a guest" });
  await guest.must({ type: "create" });
  await ann.must({ type: "adopt_guest", token: guest.welcome.token });
  const game = await ratedGame(ann, bob);
  await ann.must({ type: "move", game, square: "e3" });
  await bob.must({ type: "move", game, square: "f3" });
  for (const [client, opponent] of [
    [ann, bob],
    [bob, ann],
  ]) {
    const { name } = client.welcome.player;
    await client.must({ type: "chat", game, text: `${name}'s line` });
    const player = opponent.welcome.player.id;
    await client.must({ type: "report", kind: "game", game, player, comment: `${name}'s complaint` });
  }
  await bob.must({ type: "resign", game });
  const { game: waiting } = await ann.must({ type: "create" });
  await ann.must({ type: "challenge", name: "Bob", clock: SLOW });
  await root.must({ type: "close_report", report: 2, note: "For our eyes" });
  await root.must({ type: "moderate", player: ann.welcome.player.id, muted: true, note: "For our eyes" });

  const data = await dataOf(server, ann);
  for (const [part, holds] of Object.entries({
    account: '"Ann"',
    ratings: "1662",
    rating_history: game,
    logins: "last_seen",
    notification_devices: "127.0.0.1",
    bots: "Ann's bot",
    adopted_guests: guest.welcome.player.id,
    vacations: "{",
    challenges: "{",
    clubs: "Ann's club",
    tournaments: (await ann.latest("tournament")).tournament,
    studies: "Ann's study",
    player_lists: "{",
    puzzles: "{",
    chat: "Ann's line",
    reports_made: "Ann's complaint",
    moderation: "mute",
    unfinished_games: waiting,
    games: "e3f3",
  })) {
    assert.ok(JSON.stringify(data[part]).includes(holds), `${part}: ${JSON.stringify(data[part])}`);
  }
  assert.deepEqual([data.account.length, data.board_ratings, data.faults], [1, [], []]);
  assert.ok(data.site && data.exported_at);
  const text = JSON.stringify(data);
  const ofOthers = ["Bob's", "close_report", "For our eyes", "Moderator", root.welcome.player.id];
  for (const absent of [...own.secrets, ...other.secrets, ...ofOthers, PASSWORD, "argon2"])
    assert.ok(!text.includes(absent), absent);
  assert.doesNotMatch(text, /[0-9a-f]{32}|[\w+/]{43}/, "nothing looks like a digest");

  const ofBot = JSON.stringify(await dataOf(server, { welcome: { token: own.bot } }));
  assert.deepEqual(new Set(ofBot.match(/Ann's \w+/g)), new Set(["Ann's bot"]));
});

test("a guest downloads theirs too, with every game", async (t) => {
  const server = await startServer(t, { args: ["--no-rate-limits"] });
  const { white, black, play, game } = await startGame(t, server);
  await play("e3f3");
  await black.must({ type: "resign", game });
  for (let count = 0; count < 120; count++) {
    const { game } = await white.must({ type: "create", color: "white" });
    await black.must({ type: "join", game });
    await black.must({ type: "resign", game });
  }
  const { account, games, logins } = await dataOf(server, white);
  assert.deepEqual([account[0].name, games.length, logins], ["Wanda", 121, []]);
  const visitor = await connect(t, server);
  assert.deepEqual((await dataOf(server, visitor)).games, []);
});

test("recovery, logins and the download in the terminal", async (t) => {
  const server = await startServer(t);
  const [ann, laptop] = [terminalUser(t, server), terminalUser(t, server)];
  const codesIn = (text) => text.match(/\b[0-9A-Z]{4,}(-[0-9A-Z]{4,})+\b/g);
  const first = codesIn(await ann.run("register Ann", PASSWORD));
  const second = codesIn(await ann.run("account recovery-codes", PASSWORD));
  assert.equal(new Set([...first, ...second]).size, 20);
  assert.match(await laptop.run("login Ann --recover", `${first[0]}\n${NEW_PASSWORD}\n`, 1), /recovery code/);
  assert.match(
    await laptop.run("login Ann --recover", `${second[0]}\r\n${NEW_PASSWORD}\r\n`),
    /logged in as @Ann/,
  );
  await ann.run("account logins", "", 1);

  const phone = await connect(t, server, { name: "Ann", password: NEW_PASSWORD });
  const [{ login }, { device }] = (await loginsOf(phone)).logins;
  assert.equal(device, "othello");
  assert.match(await laptop.run("account logins"), new RegExp(`${login} .*, since .*, last used `));
  await laptop.run(`account end-login ${login}`);
  assert.equal(await phone.closed(), 1008);
  assert.match(await laptop.run(`account end-login ${login}`, "", 1), /ended already/);
  assert.equal(codesIn(await laptop.run("account password", `${NEW_PASSWORD}\n${PASSWORD}\n`)).length, 10);

  const file = join(scratchFolder(), "my data.json");
  await laptop.run(["account", "export", file]);
  assert.equal(JSON.parse(readFileSync(file, "utf8")).account[0].name, "Ann");
  assert.equal(statSync(file).mode & 0o077, 0);
  await laptop.run(["account", "export", join(scratchFolder(), "no", "folder.json")], "", 1);
});
