// The browser's side of notifications: asking, subscribing, showing, opening and ending them.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test as anyTest } from "node:test";
import { assertValid, connect } from "../support/client.mjs";
import { BLITZ, PASSWORD, register } from "../support/members.mjs";
import { PATIENCE_MS, startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, NEEDS_WHOLE } from "./browser.mjs";
import { Device, newEndpoint, startPushingServer } from "./push-device.mjs";
import { button, link, play, playingAs, region, saveCodes, see, signIn, square } from "./screen.mjs";

after(closeChromium);

const test = (name, body) => anyTest(name, NEEDS_WHOLE, body);

const SLOW = { initial_ms: 3 * 86_400_000, per_move: true };
const ALL_KINDS = ["move", "day_left", "hour_left", "challenge", "invitation", "start", "end"];
const PHONE = { viewport: { width: 360, height: 740 } };

const offerOn = (page) => region(page, "Notifications");
const seeBadge = (page, count) => page.waitForFunction((wanted) => window.badge === wanted, count);
const entry = (page, name) => page.getByRole("button", { name }).first();
const answer = (page, action) => button(page.getByRole("dialog").last(), action).press("Enter");

async function players(t, server) {
  return [await connect(t, server, { name: "Wanda" }), await connect(t, server, { name: "Boris" })];
}

/** A game in which it is the move of `white`. */
async function startGame(white, black, clock = SLOW) {
  const { game } = await white.must({ type: "create", color: "white", clock });
  await black.must({ type: "join", game });
  return game;
}

function newsFor({ welcome }, kind, more) {
  const path = more.game ? `/g/${more.game}` : more.tournament ? `/t/${more.tournament}` : "/";
  const news = { kind, path, tag: more.game ?? kind, to: welcome.player.id, waiting: 1, ...more };
  assertValid("NotificationDocument", news);
  return news;
}

const moveIn = (game, white, black) =>
  newsFor(white, "move", { game, color: "white", opponent: black.welcome.player, my_turn: true });

/** Plays that move, whether or not it has to be confirmed. */
async function move(page, name, opponent) {
  await play(page, name);
  if (await page.locator(`button[aria-label^="${name},"][aria-label*="chosen"]`).count())
    await square(page, name).press("Enter");
  await opponent.next("state", ({ last }) => last?.square === name);
}

test("the options switch notifications and their kinds, and the server hears only of changes", async (t) => {
  const server = await startPushingServer(t);
  const [wanda] = await players(t, server);
  const device = await Device.open(t, server, { as: wanda, ...PHONE });
  const { page } = device;
  await device.openOptions();
  assert.equal(await device.mainSwitch.isChecked(), false);
  assert.deepEqual(await page.evaluate(() => window.prompts), []);
  await device.mainSwitch.click();
  const first = await device.accepted("subscribe_push");
  assert.deepEqual([first.kinds, first.language], [ALL_KINDS, "en"]);
  assert.equal(
    Buffer.from((await device.subscription()).key).toString("base64url"),
    wanda.welcome.site.push_key,
  );

  await page.getByLabel(/^Reminders/).press("Space");
  const second = await device.accepted("subscribe_push", 2);
  assert.deepEqual(second.kinds, ["move", "challenge", "invitation", "start", "end"]);
  await assertAccessible(page, "the options");

  await page.reload();
  await device.accepted("hello", 2);
  await server.restart();
  await page.locator(".notice.offline").waitFor({ state: "detached" });
  await device.openOptions();
  assert.equal(await page.getByLabel(/^Reminders/).isChecked(), false);
  await page.getByRole("dialog").getByLabel("Language").selectOption("de");
  const third = await device.accepted("subscribe_push", 3);
  assert.deepEqual([third.language, third.kinds, third.endpoint], ["de", second.kinds, first.endpoint]);

  await page.getByRole("checkbox", { name: /^Benachrichtigungen/ }).press("Space");
  assert.equal((await device.accepted("unsubscribe_push")).endpoint, first.endpoint);
  await device.unsubscribed();
});

test("a subscription is repeated after a while, and made anew if its key is not the server's", async (t) => {
  const server = await startPushingServer(t);
  const device = await Device.open(t, server, { fakeTime: true });
  const { page } = device;
  await device.switchOn();
  const { endpoint, key } = await device.subscription();
  await page.clock.fastForward("02:00:00");
  assert.equal((await device.accepted("subscribe_push", 2)).endpoint, endpoint);
  await page.waitForFunction(() => Date.now() - JSON.parse(localStorage["othello.push"]).sent.at < 3_600_000);

  await page.evaluate((old) => localStorage.setItem("test.subscription", JSON.stringify(old)), {
    endpoint,
    key: [4, 1],
  });
  await page.reload();
  assert.notEqual((await device.accepted("subscribe_push", 3)).endpoint, endpoint);
  assert.equal((await device.accepted("unsubscribe_push")).endpoint, endpoint);
  assert.deepEqual((await device.subscription()).key, key);
});

test("the options say why there can be no notifications", async (t) => {
  const server = await startPushingServer(t);
  async function assertSays(text, where, settings) {
    const device = await Device.open(t, where, settings);
    await device.openOptions();
    await see(device.page, text);
    assert.equal(await device.mainSwitch.count(), 0);
    await device.page.close();
  }
  await assertSays("operator has switched notifications off", await startServer(t, { args: ["--no-push"] }));
  await assertSays("This browser cannot get notifications", server, {
    before: () => delete window.PushManager,
  });
  await assertSays("only of sites on its home screen", server, {
    hasTouch: true,
    before: () => {
      navigator.standalone = false;
      delete window.PushManager;
      delete window.Notification;
    },
  });
});

test("a permission that is withdrawn ends the subscription, and the options say so", async (t) => {
  const device = await Device.open(t, await startPushingServer(t));
  await device.switchOn();
  await device.openOptions();
  await device.context.clearPermissions();
  await device.context.grantPermissions([]);
  await see(device.page, "Notifications from this site are blocked.");
  await device.page.reload();
  await device.accepted("unsubscribe_push");
  await device.unsubscribed();
});

test("a push service that fails, hangs or is unknown to the server leaves the switch off", async (t) => {
  // This server has not been told of the service on loopback.
  const device = await Device.open(t, await startServer(t), { fakeTime: true });
  const { page } = device;
  const problem = page.getByRole("dialog").getByRole("alert");
  async function attempt(mode) {
    await page.evaluate((each) => {
      localStorage.setItem("test.mode", each);
      window.isSubscribing = false;
    }, mode);
    await device.mainSwitch.press("Space");
    await page.waitForFunction(() => window.isSubscribing);
  }
  async function assertOff(text) {
    await see(problem, text);
    assert.equal(await device.mainSwitch.isChecked(), false);
    await device.unsubscribed();
  }
  await device.openOptions();
  await attempt("fail");
  await assertOff("could not reach its push service");

  await attempt("hang");
  await see(page, "Switching on…");
  await page.clock.fastForward(21_000);
  await assertOff("could not reach its push service");
  await page.evaluate(() => window.answerLate());
  await device.unsubscribed();

  await attempt("work");
  await assertOff("127.0.0.1");
});

test("the offer comes after a slow move, leaves the board alone, and asks the browser at a tap", async (t) => {
  const server = await startPushingServer(t);
  const [wanda, boris] = await players(t, server);
  for (const viewport of [PHONE.viewport, { width: 740, height: 360 }, { width: 1366, height: 768 }]) {
    const game = await startGame(wanda, boris);
    const device = await Device.open(t, server, { as: wanda, path: `/g/${game}`, viewport });
    const { page } = device;
    const place = await page.getByRole("grid").boundingBox();
    await page.keyboard.press("Shift");
    await device.worker();
    assert.equal(await offerOn(page).count(), 0);

    await move(page, "e3", boris);
    await see(offerOn(page), "Get a notification when it is your move?");
    assert.deepEqual(await page.getByRole("grid").boundingBox(), place);
    const covered = await offerOn(page).evaluate((offer) => {
      const own = offer.getBoundingClientRect();
      const overlaps = ({ left, right, top, bottom }) =>
        left < own.right && right > own.left && top < own.bottom && bottom > own.top;
      return [...document.querySelectorAll("a, button, input")]
        .filter((each) => !offer.contains(each) && overlaps(each.getBoundingClientRect()))
        .map((each) => each.outerHTML);
    });
    assert.deepEqual(covered, []);
    await assertAccessible(page, "the offer");
    assert.deepEqual(await page.evaluate(() => window.prompts), []);

    await button(page, "Notify me").click();
    await see(page, "Notifications are on.");
    assert.deepEqual(await page.evaluate(() => window.prompts), ["click"]);
    assert.equal(await offerOn(page).count(), 0);
    await device.accepted("subscribe_push");
    await page.close();
  }
});

test("the offer is not made on arrival or in a live game, and “Not now” is remembered", async (t) => {
  const server = await startPushingServer(t);
  const [wanda, boris] = await players(t, server);
  const [waiting, live, untimed, slow] = [
    await startGame(boris, wanda),
    await startGame(wanda, boris, BLITZ),
    await startGame(wanda, boris, null),
    await startGame(wanda, boris),
  ];
  const device = await Device.open(t, server, { as: wanda, allowed: false });
  const { page } = device;
  async function enter(game) {
    await page.goto(`${server.url}/g/${game}`);
    await page.getByRole("grid").waitFor();
    await device.openOptions();
    await device.mainSwitch.waitFor();
    await page.keyboard.press("Escape");
  }
  async function assertNoOffer() {
    await device.openOptions();
    await device.mainSwitch.waitFor();
    await page.keyboard.press("Escape");
    assert.equal(await offerOn(page).count(), 0);
  }
  await enter(waiting);
  await assertNoOffer();
  await enter(live);
  await move(page, "e3", boris);
  await assertNoOffer();
  await enter(untimed);
  await move(page, "c5", boris);
  await assertNoOffer();

  await boris.must({ type: "leave", game: untimed });
  await button(offerOn(page), "Not now").click();
  await see(page, "You can switch notifications on in the options.");
  await enter(slow);
  await move(page, "d6", boris);
  await assertNoOffer();
});

test("the offer also follows making or joining a slow game, and sending a slow challenge", async (t) => {
  const server = await startPushingServer(t);
  const [ann, bea] = [await register(t, server, "Ann"), await register(t, server, "Bea")];
  const { game } = await bea.must({ type: "create", color: "white", clock: SLOW });
  const { page } = await Device.open(t, server, { as: ann, path: `/g/${game}` });
  // The first tap, at which the offer's code has not yet been fetched.
  await page.locator("main form button[type=submit]").click();
  await see(offerOn(page), "when it is your move?");

  await link(page, "Othello").press("Enter");
  await page.getByRole("grid").waitFor({ state: "detached" });
  await see(offerOn(page), "when it is your move?");
  await link(page, "Rules").press("Enter");
  await offerOn(page).waitFor({ state: "detached" });
  await ann.must({ type: "challenge", name: "Bea", clock: SLOW });
  await see(offerOn(page), "when the game begins");
});

test("each kind of push is worded in its language, and one that makes no sense is shown too", async (t) => {
  const server = await startPushingServer(t);
  const [wanda] = await players(t, server);
  const device = await Device.open(t, server, { as: wanda, path: "/rules" });
  await device.switchOn();
  await device.page.close();

  const opponent = { id: "B0R1S0000000", name: "<b>{square}</b>" };
  const game = { game: "K7Q2M9XA", color: "white", opponent };
  const cup = { tournament: "C4TW80BN", title: "Cup" };
  const result = (winner, reason) => ({
    ...game,
    result: { winner, reason, score: { black: 24, white: 40 } },
  });
  const name = opponent.name;
  const begun = `Your game against ${name} has begun`;
  const over = `Your game against ${name} is over.`;
  for (const [kind, more, title, body] of [
    ["move", { ...game, square: "e3" }, "Your move", `${name} played e3.`],
    ["move", game, "Your move", `${name} is waiting for your move.`],
    ["day_left", game, "Less than a day left to move", `${name} is waiting for your move.`],
    ["hour_left", game, "Less than an hour left to move", `${name} is waiting for your move.`],
    ["start", { ...game, my_turn: false }, begun, "Your opponent’s move"],
    ["start", { ...game, ...cup, my_turn: true }, begun, "Cup · Your move"],
    ["start", { ...cup, round: 2 }, "Cup", "Round 2 has begun."],
    ["start", cup, "Cup", "The tournament has begun."],
    ["end", result("white", "board_full"), "You win 40–24", over],
    ["end", result("white", "wipeout"), "You win · Black has no discs left", over],
    ["end", result("black", "timeout"), "You lose on time", over],
    ["end", game, "Game aborted", over],
    ["end", { game: game.game, color: "white" }, "Game aborted", "Nobody joined your game."],
    ["challenge", { opponent }, "A challenge", `${name} challenges you to a game.`],
    ["invitation", cup, "Cup", "You are invited to this tournament."],
    [
      "move",
      { ...game, square: "e3", language: "ja", opponent: { ...opponent, name: "Guest 4821" } },
      "あなたの番です",
      "ゲスト4821がe3に打ちました。",
    ],
    ["move", { ...game, language: "fr-CA" }, "À vous de jouer", `${name} attend votre coup.`],
    ["move", { ...game, language: "tlh" }, "Your move", `${name} is waiting for your move.`],
  ]) {
    const news = newsFor(wanda, kind, more);
    await device.push(news);
    const shown = (await device.notifications()).filter(({ tag }) => tag === news.tag);
    assert.deepEqual(
      shown.map((each) => [each.title, each.body, each.path, each.renotify]),
      [[title, body, news.path, true]],
    );
  }

  const worker = await device.worker();
  const sound = newsFor(wanda, "move", { ...game, waiting: 7 });
  await device.push(sound);
  assert.equal(await worker.evaluate(() => globalThis.badge), 7);
  for (const [payload, path] of [
    ["", "/"],
    ["{", "/"],
    ["null", "/"],
    [{ ...sound, kind: "eclipse" }, sound.path],
    [{ ...sound, opponent: 3, path: "https://example.org/g/K7Q2M9XA" }, "/"],
    // It was for whoever had the device before.
    [{ ...sound, to: opponent.id, waiting: 9 }, "/"],
  ]) {
    await worker.evaluate(async () => {
      for (const each of await registration.getNotifications()) each.close();
    });
    await device.left();
    await device.push(payload);
    assert.deepEqual(
      (await device.notifications()).map((each) => [each.title, each.body, each.path]),
      [["Othello", "There is news for you.", path]],
    );
  }
  assert.equal(await worker.evaluate(() => globalThis.badge), 7);
});

test("the badge counts the waiting games, and a notification goes when it has served", async (t) => {
  const server = await startPushingServer(t);
  const [wanda, boris] = await players(t, server);
  const games = [await startGame(wanda, boris), await startGame(wanda, boris), await startGame(wanda, boris)];
  const device = await Device.open(t, server, { as: wanda, path: "/rules" });
  const { page } = device;
  await device.switchOn();
  await seeBadge(page, 3);
  for (const game of games) await device.push(moveIn(game, wanda, boris));
  await device.left(...games);

  await page.goto(`${server.url}/g/${games[0].toLowerCase()}`);
  await device.left(games[1], games[2]);
  await move(page, "e3", boris);
  await seeBadge(page, 2);
  await boris.must({ type: "move", game: games[0], square: "f3" });
  await seeBadge(page, 3);

  // On another device.
  await wanda.must({ type: "move", game: games[1], square: "e3" });
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await seeBadge(page, 2);
  await device.left(games[2]);
});

test("a tap opens the game in a window that shows it or is free, and never over a live game", async (t) => {
  const server = await startPushingServer(t);
  const [wanda, boris] = await players(t, server);
  const slow = await startGame(wanda, boris);
  const device = await Device.open(t, server, { as: wanda, path: "/rules" });
  const { page } = device;
  await device.switchOn();
  // A page closes the notifications of the game that it shows, which would race with the tap.
  const leaveOpen = () => {
    ServiceWorkerRegistration.prototype.getNotifications = async () => [];
  };
  await page.addInitScript(leaveOpen);
  await page.evaluate(leaveOpen);
  async function tap() {
    await device.push(moveIn(slow, wanda, boris));
    const did = await device.tap(slow);
    await device.left();
    return did;
  }
  assert.deepEqual(await tap(), ["focus"]);
  await page.waitForURL(`**/g/${slow}`);
  assert.deepEqual(await tap(), ["focus"]);

  const live = await startGame(wanda, boris, BLITZ);
  await page.goto(`${server.url}/g/${live}`);
  await move(page, "e3", boris);
  await device.openOptions();
  await device.mainSwitch.waitFor();
  await page.keyboard.press("Escape");
  assert.deepEqual(await tap(), [`open /g/${slow}`]);

  // An installed site may have no second window.
  await page.evaluate(() => {
    const { matchMedia: real } = window;
    window.matchMedia = (query) => real(query.includes("standalone") ? "all" : query);
  });
  assert.deepEqual(await tap(), ["focus"]);
  await see(page, "Your game here is under way");
  await answer(page, "Stay here");
  assert.equal(page.url(), `${server.url}/g/${live}`);
  await tap();
  await answer(page, "Open");
  await page.waitForURL(`**/g/${slow}`);

  await page.close();
  assert.deepEqual(await tap(), [`open /g/${slow}`]);
});

test("“Not me” ends the subscription, the notifications and the badge, even offline", async (t) => {
  for (const isOffline of [false, true]) {
    const server = await startPushingServer(t);
    const [wanda, boris] = await players(t, server);
    const game = await startGame(wanda, boris);
    const device = await Device.open(t, server, { as: wanda, path: "/rules" });
    const { page } = device;
    await device.switchOn();
    await device.push(moveIn(game, wanda, boris));
    await seeBadge(page, 1);
    await playingAs(page, "Wanda").press("Enter");
    await entry(page, "Not me").waitFor();
    if (isOffline) await server.stop();
    await entry(page, "Not me").press("Enter");
    await answer(page, "Forget");
    await device.unsubscribed();
    await device.left();
    await seeBadge(page, 0);
    if (isOffline) await server.start();
    else await device.accepted("unsubscribe_push");

    await playingAs(page, "Guest").waitFor();
    await device.openOptions();
    assert.equal(await device.mainSwitch.isChecked(), false);
    assert.equal(device.sent("subscribe_push").length, 1);
    await page.close();
  }
});

test("a guest's subscription passes to the member, and ends with their login", async (t) => {
  const server = await startPushingServer(t);
  const device = await Device.open(t, server, { path: "/register" });
  const { page } = device;
  await device.switchOn();
  await signIn(page, "Register", "Ann");
  await saveCodes(page);
  await playingAs(page, "Ann").waitFor();
  assert.equal(
    (await device.accepted("subscribe_push", 2)).endpoint,
    device.sent("subscribe_push")[0].endpoint,
  );

  await playingAs(page, "Ann").press("Enter");
  await entry(page, "Log out").press("Enter");
  await see(page, "Log out?");
  await answer(page, "Log out");
  await device.unsubscribed();

  await page.goto(`${server.url}/login`);
  await signIn(page, "Log in", "Ann");
  await playingAs(page, "Ann").waitFor();
  await device.switchOn();
  const elsewhere = await connect(t, server, { name: "Ann", password: PASSWORD });
  await device.push(newsFor(elsewhere, "invitation", { tournament: "C4TW80BN", title: "Cup" }));
  await elsewhere.must({ type: "change_password", password: PASSWORD, new_password: "another horse" });
  await device.unsubscribed();
  await device.left();
  assert.equal(device.sent("subscribe_push").length, 3);
});

test("a second guest's tab neither takes the subscription nor ends it", async (t) => {
  const server = await startPushingServer(t);
  const device = await Device.open(t, server);
  await device.switchOn();
  const second = await device.context.newPage();
  await second.addInitScript(() => sessionStorage.setItem("othello.second-guest", "true"));
  await second.goto(server.url);
  await playingAs(second, "Guest").waitFor();
  await button(second, "Options").press("Enter");
  await see(second, "This tab plays as a second guest.");
  await second.keyboard.press("Escape");
  assert.equal(await second.evaluate(() => window.badge), undefined);

  await playingAs(second, "Guest").press("Enter");
  await entry(second, "Not me").press("Enter");
  await answer(second, "Forget");
  await seeBadge(second, 0);
  assert.ok(await device.subscription());
  assert.deepEqual([device.sent("subscribe_push").length, device.sent("unsubscribe_push").length], [1, 0]);
});

test("a subscription that the browser replaces reaches the server without a page", async (t) => {
  const server = await startPushingServer(t);
  const [wanda, boris] = await players(t, server);
  const device = await Device.open(t, server, { as: wanda });
  await device.switchOn();
  await device.page.close();

  const { service, parts } = await newEndpoint(t);
  await device.inWorker(({ worker }) =>
    worker.evaluate(({ url, keys }) => {
      const { send } = WebSocket.prototype;
      globalThis.sent = [];
      WebSocket.prototype.send = function (text) {
        sent.push(JSON.parse(text));
        send.call(this, text);
      };
      PushManager.prototype.getSubscription = async () => null;
      PushManager.prototype.subscribe = async () => ({ endpoint: url, toJSON: () => ({ keys }) });
      dispatchEvent(new ExtendableEvent("pushsubscriptionchange"));
    }, parts),
  );
  const sent = await (await device.worker()).evaluate(() => globalThis.sent);
  for (const request of sent) assertValid("ClientMessage", request);
  assert.deepEqual(
    sent.find(({ type }) => type === "subscribe_push")?.kinds,
    ALL_KINDS,
    JSON.stringify(sent),
  );
  const reached = once(service, "connection", { signal: AbortSignal.timeout(PATIENCE_MS) });
  // Only now, or the server might not yet have noticed that the closed page has left the game.
  const game = await startGame(boris, wanda);
  await wanda.must({ type: "leave", game });
  await boris.must({ type: "move", game, square: "e3" });
  await reached;
});
