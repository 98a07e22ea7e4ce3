// Nobody is taken out of a game, or loses one, by surprise.
import assert from "node:assert/strict";
import { once } from "node:events";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { BLITZ, ratedGame, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, PHONE, visit, visitAs } from "./browser.mjs";
import {
  browserGame,
  button,
  codeOf,
  fetchJson,
  link,
  openRules,
  play,
  playingAs,
  region,
  see,
  seeHeading,
  seeSquare,
  WIPEOUT,
} from "./screen.mjs";

after(closeChromium);

const tray = (page) => page.getByRole("complementary", { name: "Waiting for you" });
const roomOf = async (server, game) => (await fetchJson(server, game)).room;

test("a player who reads the rules is still in their timed game, and sees the way back", async (t) => {
  const server = await startServer(t);
  const { page, game, advance } = await browserGame(t, server, { game: { clock: BLITZ }, ...PHONE });
  const watcher = await connect(t, server);
  await advance("e3f3");
  for (const arrive of [() => openRules(page), () => page.reload()]) {
    await arrive();
    await see(tray(page), /Your turn \d:\d\d/);
  }
  await assertAccessible(page, "a page with a game waiting");
  await watcher.must({ type: "watch", game });
  await link(page, "Go to the game").click();
  await play(page, "g3");
  await watcher.next("state", ({ ply }) => ply === 3);
});

test("only the page keeps its player present, on whichever page they are", async (t) => {
  const server = await startServer(t);
  const { page, game, white, black, advance } = await browserGame(t, server, { game: { clock: BLITZ } });
  await advance("e3f3");
  await white.must({ type: "leave", game });
  await openRules(page);
  await see(tray(page), "Your turn");
  assert.equal((await roomOf(server, game)).claim, null);
  await page.goto("about:blank");
  await black.next("room", ({ claim }) => claim !== null);
});

test("logging out asks first, and names the game under way", async (t) => {
  const server = await startServer(t);
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")];
  await ratedGame(ann, bob);
  const page = await visitAs(t, ann, server.url);
  await see(tray(page), "against Bob");
  await playingAs(page, "Ann").click();
  await page.getByRole("button", { name: /^Log out/ }).click();
  await see(page.getByRole("dialog"), "You have 1 game under way");
  await page.keyboard.press("Escape");
  await playingAs(page, "Ann").waitFor();
});

test("a host who looks around stays listed and hears of the friend, who can read the rules first", async (t) => {
  const server = await startServer(t);
  const host = await connect(t, server, { name: "Ann" });
  const { game } = await host.must({ type: "create", color: "white", public: true });
  await host.must({ type: "leave", game });
  const page = await visitAs(t, host, `${server.url}/g/${game}`);
  await seeHeading(page, "Invite a friend");
  await openRules(page);
  const friend = await visit(t, server.url, PHONE);
  await see(friend, "Ann");
  await friend.goto(`${server.url}/g/${game}`);
  await link(friend, "Read the rules").click();
  await friend.locator(`main a[href="/g/${game}"]`).first().click();
  await friend.getByLabel("Your name").fill("Bob");
  await button(friend, "Play as Black").click();
  await see(page, "Bob has joined your game.");
  await link(page, "Go to the game").click();
  await seeHeading(page, "Your turn");
});

test("a challenge and a seek outlast a reload, and the game that starts withdraws the rest", async (t) => {
  const server = await startServer(t);
  const [ann, bob, cyd] = await Promise.all(["Ann", "Bob", "Cyd"].map((name) => register(t, server, name)));
  const page = await visitAs(t, ann, server.url);
  await region(page, "Quick pairing").getByRole("button", { name: /^5\+3/ }).click();
  await see(page, "Looking for an opponent");
  for (const name of ["Bob", "Cyd"]) {
    await page.goto(`${server.url}/u/${name}`);
    await button(page, "Challenge").click();
    await button(page, "Send challenge").click();
    await see(tray(page), name);
  }
  await page.reload();
  await button(tray(page), "1 more").waitFor();

  await bob.must({ type: "accept_challenge", challenge: (await bob.latest("challenge")).challenge });
  const { game } = await bob.next("game_started");
  await page.waitForURL(`**/g/${game}`);
  await cyd.next("challenge", ({ status }) => status === "withdrawn");
  await see(page, "Your challenge to Cyd is withdrawn.");
  await page.reload();
  await page.getByRole("grid").waitFor();
  await cyd.must({ type: "seek", clock: BLITZ, rated: true });
  assert.ok((await cyd.latest("seeking")).terms);
  assert.equal(codeOf(page), game);
});

test("a challenge covers nothing of a game, and a tournament's round takes nobody out of one", async (t) => {
  const server = await startServer(t);
  const { page, game, white, advance } = await browserGame(t, server, { game: { clock: BLITZ }, ...PHONE });
  await advance("e3f3");
  await seeSquare(page, "f3, black, last move");
  const dee = await register(t, server, "Dee");
  const before = await page.getByRole("grid").boundingBox();
  await dee.must({ type: "challenge", player: white.welcome.player.id });
  await button(page.getByRole("banner"), "Challenge").waitFor();
  assert.equal(await tray(page).count(), 0);
  assert.deepEqual(await page.getByRole("grid").boundingBox(), before);

  await dee.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  const { tournament } = await dee.latest("tournament");
  for (const each of [dee, white]) await each.must({ type: "enter", tournament });
  await dee.must({ type: "direct_tournament", tournament, action: "start" });
  await see(page, "Your game against Dee has begun.");
  assert.equal(codeOf(page), game);
});

test("a rematch offer outlasts the review and a reload, and is seen there", async (t) => {
  const server = await startServer(t);
  const { page, game, white, black, advance } = await browserGame(t, server);
  await advance(WIPEOUT);
  await white.must({ type: "leave", game });
  await button(page, "Rematch").click();
  await see(page, "You offered a rematch.");
  await link(page, "Review").click();
  await page.reload();
  await seeHeading(page, "Turning points");
  await black.must({ type: "decline", game, kind: "rematch" });
  await see(page, "Your offer of a rematch was declined.");
  await black.must({ type: "offer", game, kind: "rematch" });
  await button(page, "Rematch?").click();
  await button(page, "Accept").click();
  await page.waitForURL(`**/g/${(await black.next("game_started")).game}`);
});

test("a page that was frozen, as on a sleeping phone, catches up with the game", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server, { game: { clock: BLITZ }, ...PHONE });
  await advance("e3f3g3");
  await seeHeading(page, "Black’s turn");
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Debugger.enable");
  // No script, timer or event of the page runs from here on. The ticking clock gives the statement to stop at.
  await Promise.all([once(devtools, "Debugger.paused"), devtools.send("Debugger.pause")]);
  await server.restart();
  const boris = await connect(t, server, { token: black.welcome.token });
  await boris.must({ type: "join", game });
  await boris.must({ type: "move", game, square: "g2" });
  await boris.must({ type: "offer", game, kind: "draw" });
  await boris.must({ type: "chat", game, text: "Asleep?" });
  assert.equal((await roomOf(server, game)).players.white.connected, false);

  await devtools.send("Debugger.resume");
  await see(page, "Boris offers a draw.");
  await see(region(page, "Chat"), "Asleep?");
  await play(page, "c5");
  await boris.next("state", ({ moves }) => moves === "e3f3g3g2c5");
});

test("an offer, the end of a game and its rematch all reach a player who is elsewhere", async (t) => {
  const server = await startServer(t);
  const { page, game, white, black, advance } = await browserGame(t, server, { game: { clock: BLITZ } });
  await advance("e3f3g3");
  await openRules(page);
  await black.must({ type: "offer", game, kind: "draw" });
  await see(tray(page), /Their turn; you have \d:\d\d · draw offered/);
  await white.must({ type: "resign", game });
  await see(tray(page), "You lose by resignation");
  await button(tray(page), "Dismiss").click();
  await tray(page).waitFor({ state: "detached" });
  await black.must({ type: "offer", game, kind: "rematch" });
  await see(tray(page), "Boris offers a rematch.");
});

test("a round does not replace a review, and accepting a challenge goes to its game", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  const ann = await connect(t, server, { name: "Ann" });
  await dee.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  const { tournament } = await dee.latest("tournament");
  for (const each of [dee, ann]) await each.must({ type: "enter", tournament });
  const page = await visitAs(t, ann, `${server.url}/replay?review=1#e3f3`);
  await seeHeading(page, "Turning points");
  await dee.must({ type: "direct_tournament", tournament, action: "start" });
  await page
    .getByRole("banner")
    .getByRole("link", { name: /^Other game \d/ })
    .click();
  await see(page, /s for the first move/);

  const bob = await connect(t, server, { name: "Bob" });
  await bob.must({ type: "challenge", player: ann.welcome.player.id });
  await button(page, "Challenge").click();
  await button(page, "Accept").click();
  await page.waitForURL(`**/g/${(await bob.next("game_started")).game}`);
});
