// Games with days for each move, whose players come and go.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { BLITZ, profileOf, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, newBrowser, PHONE, tapWire, visit, visitAs } from "./browser.mjs";
import {
  agree,
  browserGame,
  button,
  clock,
  codeOf,
  doubleTap,
  fetchJson,
  hear,
  link,
  openRules,
  play,
  region,
  see,
  seeHeading,
  seeSquare,
  square,
} from "./screen.mjs";

after(closeChromium);

const DAY_MS = 86_400_000;
const days = (count) => ({ initial_ms: count * DAY_MS, per_move: true });
const SLOW = { game: { clock: days(3) } };

const tray = (page) => page.getByRole("complementary", { name: "Waiting for you" });
const choose = (page, group, name) => page.getByRole("group", { name: group }).getByLabel(name).check();
const movesOf = async (server, game) => (await fetchJson(server, game)).state.moves;
const members = (t, server, ...names) => Promise.all(names.map((name) => register(t, server, name)));

async function slowGame(white, black, count = 3, more = {}) {
  const { game } = await white.must({ type: "create", color: "white", clock: days(count), ...more });
  await black.must({ type: "join", game });
  return game;
}

async function tryMoves(page, ...squares) {
  for (const name of squares) await play(page, name);
}

/** Lets a test hide and show the page, as a switch of tabs does. */
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Resolves when the page next sends a message that `matches`. */
const sending = (wire, matches) =>
  new Promise((resolve) => {
    wire.up = (message) => {
      if (matches(message)) resolve(message);
      return true;
    };
  });

test("the form makes a slow game, or any time for each move, and its maker need not stay", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  async function create() {
    await button(page, "Create game").click();
    await seeHeading(page, "Invite a friend");
    return (await fetchJson(server, codeOf(page))).room.settings.clock;
  }
  await choose(page, "Clock", "Days");
  await choose(page, "Days for each move", "14");
  await assertAccessible(page, "the form for a slow game");
  assert.deepEqual(await create(), { ...days(14), increment_ms: 0 });
  await see(page, "14 days a move");
  await see(page, "you need not stay");

  await page.goBack();
  await choose(page, "Clock", "Custom");
  await choose(page, "The time is for", "Each move");
  await page.getByLabel("Time a move").fill("30");
  await page.getByLabel("Unit").selectOption("seconds");
  assert.deepEqual(await create(), { initial_ms: 30_000, increment_ms: 0, per_move: true });
  await see(page, "Waiting for someone to take the other seat");
});

test("quick pairing opens a slow game, which the next seeker gets with its maker gone", async (t) => {
  const server = await startServer(t);
  const [first, second] = [await visit(t, server.url), await visit(t, server.url)];
  const seek = (page) => button(region(page, "Quick pairing"), "3 days a move").click();
  await seek(first);
  await see(first, "Your game is listed for 14 days");
  const game = codeOf(first);
  await first.goto("about:blank");
  await see(region(second, "Open games"), "3 days a move");
  await seek(second);
  await second.getByRole("grid").waitFor();
  assert.equal(codeOf(second), game);
});

test("a slow move is confirmed, has no premove, and being away is no alarm", async (t) => {
  const server = await startServer(t);
  const { page, game, black } = await browserGame(t, server, {
    ...SLOW,
    ...PHONE,
    options: { premove: true },
  });
  await black.must({ type: "leave", game });
  await see(clock(page, "White"), /^(2d\s23h|3 days)$/);
  await see(region(page, "Status"), /^Move by /);
  await play(page, "e3");
  await button(page, "Play e3").waitFor();
  assert.equal(await movesOf(server, game), "");
  await assertAccessible(page, "a slow game");
  await button(page, "Play e3").click();
  await see(region(page, "Status"), /^Black has until /);
  await square(page, "a1").click();
  await see(page, "It is not your turn.");
  assert.equal(await page.getByText(/away|Premove/).count(), 0);
  await openRules(page);
  await seeHeading(page, "How to play Othello");
  assert.equal(await tray(page).count(), 0);

  const hasty = await browserGame(t, server, { ...SLOW, options: { confirmSlow: false } });
  await play(hasty.page, "e3");
  await hasty.black.next("state", ({ ply }) => ply === 1);
});

test("home leads with the games that wait, the most urgent first, and each leads to the next", async (t) => {
  const server = await startServer(t);
  const [ann, bob, cyd, dee] = await members(t, server, "Ann", "Bob", "Cyd", "Dee");
  const [week, day, theirs] = [
    await slowGame(ann, bob, 7),
    await slowGame(ann, cyd, 1),
    await slowGame(dee, ann, 3),
  ];
  const page = await visitAs(t, ann, server.url, { ...PHONE, fakeTime: true });
  const waiting = region(page, "Your move").getByRole("link");
  await see(waiting.first(), /(23h\s\d+m|1 day) left/);
  await see(region(page, "Your other games"), "Dee");
  await dee.must({ type: "move", game: theirs, square: "e3" });
  await waiting.nth(2).waitFor();
  assert.deepEqual(await waiting.evaluateAll((links) => links.map(({ pathname }) => pathname.slice(3))), [
    day,
    theirs,
    week,
  ]);
  await assertAccessible(page, "the games that wait");

  await waiting.first().click();
  await play(page, "e3");
  // The link comes where the button was.
  await doubleTap(button(page, "Play e3"), async () => {
    await page.locator(".turn h2:not(.mine)").waitFor();
    // It asks for the other games after the next frame, which a clock that stands still does not bring.
    await page.clock.runFor(120);
    await link(page, "Next game (2)").waitFor();
  });
  assert.equal(codeOf(page), day);
  await link(page, "Next game (2)").click();
  await seeSquare(page, "e3, white, last move");
  await play(page, "f3");
  await button(page, "Play f3").click();
  await link(page, "Next game (1)").click();
  await page.waitForURL(`**/g/${week}`);
});

test("neither a double tap nor a habit plays a slow move or agrees to a draw", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server, { ...SLOW, ...PHONE, fakeTime: true });
  await advance("e3f3");
  await black.must({ type: "offer", game, kind: "draw" });
  await button(page, "Accept").click();
  await seeHeading(page, "Agree to a draw?");
  await button(page, "Cancel").click();

  await doubleTap(square(page, "g3"), () => see(page, "That declines the offer."));
  assert.equal(await button(page, "Accept").count(), 0);
  await black.must({ type: "chat", game, text: "Well?" });
  await see(region(page, "Chat"), "Well?");
  assert.equal(await movesOf(server, game), "e3f3");
  await button(page, "Play g3").click();
  assert.equal((await black.next("offer_ended")).how, "lapsed");
});

test("one's own offer hides neither the move nor the next game", async (t) => {
  const server = await startServer(t);
  const { page, white, black, advance } = await browserGame(t, server, { ...SLOW, ...PHONE });
  await advance("e3f3");
  await slowGame(white, black);
  await button(page, "Draw").click();
  await see(page, "You offered a draw.");
  await play(page, "g3");
  await button(page, "Play g3").click();
  await button(page, "Withdraw").waitFor();
  await link(page, "Next game (1)").waitFor();
});

test("an ending, a rematch and a chat line that came meanwhile are shown until they have been seen", async (t) => {
  const server = await startServer(t);
  const [ann, bob, cyd] = await members(t, server, "Ann", "Bob", "Cyd");
  const games = [await slowGame(ann, bob, 3, { public: true }), await slowGame(ann, cyd)];
  for (const [game, other] of [
    [games[0], bob],
    [games[1], cyd],
  ]) {
    await ann.must({ type: "move", game, square: "e3" });
    await other.must({ type: "move", game, square: "f3" });
    await other.must({ type: "resign", game });
  }
  await bob.must({ type: "chat", game: games[0], text: "Well played" });
  const page = await visitAs(t, ann, server.url, PHONE);
  const ended = region(page, "Slow games that have ended");
  async function homeAgain() {
    await page.goto(server.url);
    await see(region(page, "Your recent games"), "Bob");
  }
  await ended.getByRole("link", { name: /Bob/ }).click();
  await see(page, "Bob: Well played");
  await homeAgain();
  await see(ended, "Cyd");
  assert.equal(await ended.getByRole("link").count(), 1);
  await button(ended, "Dismiss").click();
  await ended.waitFor({ state: "detached" });
  await cyd.must({ type: "abort", game: await slowGame(ann, cyd) });
  await homeAgain();
  await ended.getByRole("link", { name: /Game aborted/ }).click();
  await see(page, "Cyd aborted it.");

  await bob.must({ type: "offer", game: games[0], kind: "rematch" });
  await homeAgain();
  await see(ended, "rematch offered");
  assert.equal(await ended.getByRole("link").count(), 1);
  await assertAccessible(page, "the games that have ended");
  const { games: listed } = await profileOf(server, "Bob");
  assert.deepEqual(
    listed.map(({ game, offers }) => [game, offers]),
    [[games[0], undefined]],
  );
  await ended.getByRole("link").click();
  await see(region(page, "Chat"), "Well played");
  assert.equal(await page.getByText("Bob: Well played").count(), 0);
});

test("tried moves are never sent, outlast a reload, and stay tried when the game moves on", async (t) => {
  const server = await startServer(t);
  const { page, wire, game, advance } = await browserGame(t, server, {
    ...SLOW,
    wired: true,
    options: { confirmSlow: false },
  });
  await advance("e3");
  await button(page, "Try moves").click();
  await tryMoves(page, "f3", "g3", "g2");
  await hear(page, "Only tried. Black plays g2");
  await page.reload();
  await seeHeading(page, "Trying moves");
  await seeSquare(page, "g2, black, last move");
  await assertAccessible(page, "a board with tried moves");
  await button(page, "Undo").click();
  await seeSquare(page, "g3, white, last move");

  await advance("f3");
  await button(page, "2 f3, Black").waitFor();
  await button(page, "3 g3, White, only tried").waitFor();
  await advance("c5");
  await seeSquare(page, "c5, white, last move");
  await seeSquare(page, "g3, empty");
  await advance("c6");
  await play(page, "g3");
  await button(page, "Choose g3").click();
  await button(page, "Play g3").waitFor();
  assert.equal(await movesOf(server, game), "e3f3c5c6");
  assert.deepEqual(
    wire.sent.filter(({ type }) => ["move", "evaluate", "review"].includes(type)),
    [],
  );

  await page.goto(`${server.url}/g/${game}?trial=e3f3c5c6g3a1zz`);
  await seeSquare(page, "g3, white, last move");
  await page.keyboard.press("Escape");
  await seeHeading(page, "Your turn");
});

test("conditional moves are saved, replaced, removed and played", async (t) => {
  const server = await startServer(t);
  const { page, game, white, black, advance } = await browserGame(t, server, SLOW);
  const lines = region(page, "Conditional moves");
  const save = () => button(page, "Save as conditional").click();
  const back = async (count) => {
    for (let step = 0; step < count; step++) await button(page, "Undo").click();
  };
  await advance("e3");
  await button(page, "Try moves").click();
  await tryMoves(page, "f3");
  await save();
  await see(page, "end with your answer");
  await tryMoves(page, "c5");
  await save();
  await see(lines, "If f3, then c5.");
  await back(1);
  await tryMoves(page, "g3");
  await save();
  await agree(page, "Replace");
  await see(lines, "If f3, then g3.");
  await tryMoves(page, "g2", "c5");
  await save();
  await see(lines, "If f3, then g3. If g2, then c5.");
  await back(4);
  await tryMoves(page, "d3", "c3");
  await save();
  await see(lines, "If d3, then c3.");
  assert.deepEqual((await white.latest("conditional_moves")).lines.sort(), ["d3c3", "f3g3g2c5"]);
  await assertAccessible(page, "conditional moves");

  await button(page, "Done").click();
  await page.reload();
  await button(lines, "Remove: If d3, then c3.").click();
  await white.next("conditional_moves", (message) => message.lines.join() === "f3g3g2c5");
  await black.must({ type: "move", game, square: "f3" });
  await seeSquare(page, "g3, white, last move");
  await button(lines, "If g2, then c5.").waitFor();
});

test("a member who is offline is challenged, answers on the home page, and a refusal is kept", async (t) => {
  const server = await startServer(t);
  const [ann, bob, cyd] = await members(t, server, "Ann", "Bob", "Cyd");
  await Promise.all([ann, bob, cyd].map((each) => each.close()));
  const page = await newBrowser(t, { token: ann.welcome.token });
  for (const name of ["Bob", "Cyd"]) {
    await page.goto(`${server.url}/u/${name}`);
    await button(page, "Challenge").click();
    await see(page, "They are offline, so this is a slow game.");
    assert.equal(await page.getByLabel("3+2").count(), 0);
    await button(page, "Send challenge").click();
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  assert.equal(await tray(page).count(), 0);
  await link(page, "Othello").click();
  await see(region(page, "Challenges"), "Waiting for Bob");
  await page.goto("about:blank");

  const bobs = await visitAs(t, bob, server.url);
  await see(region(bobs, "Challenges"), "3 days a move");
  await assertAccessible(bobs, "a slow challenge");
  assert.equal(await tray(bobs).count(), 0);
  await button(bobs, "Accept").click();
  await bobs.getByRole("grid").waitFor();
  const cyds = await visitAs(t, cyd, server.url);
  await button(cyds, "Decline").click();
  await region(cyds, "Challenges").waitFor({ state: "detached" });

  for (const arrive of [() => page.goto(server.url), () => page.reload()]) {
    await arrive();
    await see(region(page, "Challenges"), "Cyd declined your challenge.");
  }
  await page.locator(`a[href="/g/${codeOf(bobs)}"]`).waitFor();
  await button(page, "Dismiss").click();
  await region(page, "Challenges").waitFor({ state: "detached" });
});

test("a slow challenge can be put off, and a slow start takes nobody away or ends a seek", async (t) => {
  const server = await startServer(t);
  const [ann, bob, cyd] = await members(t, server, "Ann", "Bob", "Cyd");
  const page = await visitAs(t, ann, server.url);
  await region(page, "Quick pairing").getByRole("button", { name: /^5\+3/ }).click();
  await openRules(page);
  await bob.must({ type: "challenge", name: "Ann", clock: days(3) });
  await button(tray(page), "Answer later, on the home page").click();
  await tray(page).getByText("Bob").waitFor({ state: "detached" });

  await ann.must({ type: "challenge", name: "Cyd", clock: days(1), color: "white" });
  await cyd.must({ type: "accept_challenge", challenge: (await cyd.next("challenge")).challenge });
  await page.waitForFunction(() => document.title.startsWith("●"));
  assert.equal(new URL(page.url()).pathname, "/rules");
  await bob.must({ type: "seek", clock: BLITZ, rated: true });
  await page.waitForURL(`**/g/${(await bob.next("game_started")).game}`);
});

test("a slow rematch takes along only who accepts it", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server, SLOW);
  await advance("e3f3");
  await black.must({ type: "resign", game });
  await button(page, "Rematch").click();
  await see(page, "You offered a rematch.");
  const other = await visitAs(t, black, page.url());
  await button(other, "Accept").click();
  await other.waitForURL((url) => !url.pathname.includes(game));
  await link(page, "Go to the rematch").waitFor();
  assert.equal(codeOf(page), game);
});

test("a vacation is confirmed, shows to its taker and to opponents, and ends early", async (t) => {
  const server = await startServer(t);
  const [ann, bob] = await members(t, server, "Ann", "Bob");
  const game = await slowGame(ann, bob);
  const page = await visitAs(t, ann, `${server.url}/account`);
  const bobs = await visitAs(t, bob, `${server.url}/g/${game}`);
  await see(page, "You have 30 days left this year.");
  await page.getByLabel("Days away").fill("10");
  await button(page, "Start vacation").click();
  await agree(page, "Start vacation");
  await see(page, "You have 20 days left this year.");
  await assertAccessible(page, "a vacation");
  await see(bobs, /^Ann is on vacation until /);
  await see(region(bobs, "Status"), /^On vacation, White has until /);
  await see(await visit(t, `${server.url}/u/Ann`), /^On vacation until /);

  await link(page, "Othello").click();
  await see(region(page, "Your move"), "on vacation");
  await link(page, "Come back early").click();
  await button(page, "Come back now").click();
  await agree(page, "Come back now");
  await see(page, "You have 29 days left this year.");
  await see(region(bobs, "Status"), /^White has until /);
  await bobs.getByText(/Ann is on vacation/).waitFor({ state: "detached" });
});

test("slow games have their own rating, at the board, on the profile and on a leaderboard", async (t) => {
  const server = await startServer(t);
  const [ann, bob] = await members(t, server, "Ann", "Bob");
  const game = await slowGame(ann, bob, 3, { rated: true });
  await ann.must({ type: "move", game, square: "e3" });
  await bob.must({ type: "move", game, square: "f3" });
  await bob.must({ type: "resign", game });
  const { after: rating } = (await ann.next("room", (room) => room.rating_changes)).rating_changes.white;
  const page = await visit(t, `${server.url}/g/${await slowGame(ann, bob)}`);
  await see(region(page, "White"), `${rating}?`);
  await page.goto(`${server.url}/u/Ann`);
  await seeHeading(page, "Slow games");
  assert.deepEqual(await page.locator(".figures > :first-child dd").allTextContents(), [
    "1500?",
    `${rating}?`,
  ]);
  await page.goto(`${server.url}/leaderboard`);
  await see(page, "Nobody has played a rated live game yet.");
  await choose(page, "Games", "Slow");
  await page.reload();
  await see(page.getByRole("row", { name: /Ann/ }), `${rating}?`);
});

test("a round robin that starts all at once shows each player all their games", async (t) => {
  const server = await startServer(t);
  const [dee, ...others] = await members(t, server, "Dee", "Ann", "Bob", "Cyd");
  const page = await visitAs(t, dee, `${server.url}/tournaments`);
  await page.getByRole("textbox", { name: "Name" }).fill("League");
  await page.getByLabel("Round robin", { exact: true }).check();
  await choose(page, "Clock", "Days a move");
  await button(page, "Create tournament").click();
  await button(page, "Enter the tournament").click();
  await see(page, "You need not stay");
  const tournament = codeOf(page);
  for (const each of others) await each.must({ type: "enter", tournament });
  await see(page, "4 entered");
  await button(page, "Start").click();
  await region(page, "Your games").getByRole("link").nth(2).waitFor();
  assert.equal(codeOf(page), tournament);
  assert.equal(await page.getByText(/Round 3 of 3|Pause after/).count(), 0);
  await assertAccessible(page, "a tournament with all games at once");

  await seeHeading(page, "Round 1 / 3");
  await button(page, "Result of board 1").click();
  await page.getByLabel(/\(Black\)/).fill("40");
  await button(page, "Save result").click();
  await see(region(page, "Pairings"), "40–24");
  await button(page, "Result of board 1").click();
  await button(page, "Restart board").click();
  await agree(page, "Restart");
  await region(page, "Pairings").getByText("40–24").waitFor({ state: "detached" });

  const wall = await visit(t, `${server.url}/t/${tournament}/wall`, { fakeTime: true });
  await see(wall, "Round 1");
  await wall.clock.runFor(30_000);
  await see(wall, "Round 2");
});

test("the server hears which game is looked at, and whether the site is", async (t) => {
  const server = await startServer(t);
  const [ann, bob] = await members(t, server, "Ann", "Bob");
  const [shown, other] = [await slowGame(ann, bob), await slowGame(ann, bob)];
  const page = await newBrowser(t, { token: ann.welcome.token });
  const wire = await tapWire(page);
  /** What the server has last been told, once that is as expected. */
  async function told(expected) {
    const latest = (matches) => wire.sent.findLast((each) => "visible" in each && matches(each))?.visible;
    const now = () => [
      latest(({ type }) => type === "focus"),
      ...[shown, other].map((code) => latest(({ game }) => game === code)),
    ];
    while (now().join() !== expected.join()) await sending(wire, () => true);
  }
  await page.goto(`${server.url}/g/${shown}`);
  await told([true, true, false]);
  await page.getByRole("grid").waitFor();
  await setHidden(page, true);
  await told([false, false, false]);
  await setHidden(page, false);
  await told([true, true, false]);
  wire.sent.length = 0;
  await wire.cut();
  await told([true, true, false]);
  await openRules(page);
  await told([true, false, false]);
  await page.goBack();
  await told([true, true, false]);
});

test("a live game is followed, however many slow ones are newer", async (t) => {
  const server = await startServer(t);
  const [ann, bob, cyd] = await members(t, server, "Ann", "Bob", "Cyd");
  const { game } = await ann.must({ type: "create", color: "white", clock: BLITZ });
  await bob.must({ type: "join", game });
  await ann.must({ type: "move", game, square: "e3" });
  await bob.must({ type: "move", game, square: "f3" });
  for (let count = 0; count < 30; count++) await slowGame(ann, cyd);
  const page = await visitAs(t, ann, server.url);
  await see(tray(page), "against Bob");
  await button(region(page, "Your move"), "Show all 31").waitFor();
});

test("the screen stays on in a live game and on the wall, and sound comes back after an interruption", async (t) => {
  const server = await startServer(t);
  const [ann, bob] = await members(t, server, "Ann", "Bob");
  const { game } = await ann.must({ type: "create", color: "white", clock: BLITZ });
  await bob.must({ type: "join", game });
  await ann.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  const { tournament } = await ann.latest("tournament");
  const page = await newBrowser(t, { token: (await connect(t, server)).welcome.token });
  await page.addInitScript(() => {
    window.locks = new Set();
    navigator.wakeLock.request = async () => {
      const lock = { release: async () => window.locks.delete(lock) };
      window.locks.add(lock);
      return lock;
    };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
    };
  });
  const holds = (count) => page.waitForFunction((size) => window.locks.size === size, count);
  await page.goto(`${server.url}/g/${game}`);
  await holds(1);
  await page.evaluate(() => window.locks.clear());
  await setHidden(page, false);
  await holds(1);

  await square(page, "a1").click();
  await page.waitForFunction(() => window.audio.state === "running");
  await setHidden(page, true);
  await page.evaluate(() => window.audio.suspend());
  await setHidden(page, false);
  await page.waitForFunction(() => window.audio.state === "running");

  await bob.must({ type: "abort", game });
  await holds(0);
  await page.goto(`${server.url}/t/${tournament}/wall`);
  await holds(1);
  await page.goto(`${server.url}/g/${await slowGame(ann, bob)}`);
  await see(region(page, "Chat"), "Only spectators");
  await holds(0);
});
