import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect, startGame } from "../support/client.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit } from "./browser.mjs";
import {
  browserGame,
  button,
  chooseColor,
  codeOf,
  fetchJson,
  play,
  region,
  see,
  seeHeading,
} from "./screen.mjs";

after(closeChromium);

const PLAIN = {
  computer: null,
  balanced: false,
  opening_plies: 0,
  rated: false,
  tournament: null,
  chat: true,
};

const choose = (page, group, name) => page.getByRole("group", { name: group }).getByLabel(name).check();

test("the new game has what the form chose, and the first mover does not leak into the next", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  async function create() {
    await button(page, "Create game").click();
    await seeHeading(page, "Invite a friend");
    return (await fetchJson(server, codeOf(page))).room;
  }
  await choose(page, "Clock", "Custom");
  await page.getByLabel("Minutes each").fill("2.5");
  await page.getByLabel("Seconds added a move").fill("7");
  await chooseColor(page, "Black");
  await choose(page, "First move", "Black");
  await page.getByLabel("Public game").check();
  const custom = await create();
  assert.equal(custom.players.white, null);
  assert.deepEqual(custom.settings, {
    first: "black",
    clock: { initial_ms: 150_000, increment_ms: 7000 },
    position: null,
    public: true,
    ...PLAIN,
  });

  await page.goBack();
  await choose(page, "Clock", "3+2");
  await page.getByText("You play Black · White first · public").click();
  await page.getByLabel("Public game").uncheck();
  assert.deepEqual((await create()).settings, {
    first: "white",
    clock: { initial_ms: 180_000, increment_ms: 2000 },
    position: null,
    public: false,
    ...PLAIN,
  });
});

test("joining by code explains a wrong code, and forgives case and spaces", async (t) => {
  const server = await startServer(t);
  const { game } = await (await connect(t, server)).must({ type: "create", color: "black" });
  const page = await visit(t, server.url);
  async function enter(text) {
    await page.getByLabel("Game code or link").fill(text);
    await button(page, "Join").click();
  }
  await enter("abc");
  await see(page.getByRole("alert"), "eight letters and digits");
  await enter("ZZZZZZZZ");
  await see(page.getByRole("alert"), /no game/i);
  await enter(` ${game.slice(0, 4).toLowerCase()} ${game.slice(4)} `);
  await seeHeading(page, "Your turn");
  assert.equal(codeOf(page), game);
});

test("the lobby lists public games as they happen, and no private one", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await see(region(page, "Open games"), "Nobody is waiting");
  await (await connect(t, server, { name: "Hidden" })).must({ type: "create" });
  await (await connect(t, server, { name: "Olga" })).must({ type: "create", color: "black", public: true });
  const live = await startGame(t, server, { public: true });
  await live.play("e3");
  await region(page, "Live games").getByRole("img", { name: "White 4, Black 1" }).click();
  await see(page, "You are watching.");
  await page.goBack();
  await see(region(page, "Open games"), "Olga");
  assert.equal(await page.getByText("Hidden").count(), 0);
  await button(page, "Play White against Olga").click();
  await seeHeading(page, "Your turn");
});

test("my unfinished and recent games are listed, the older ones on request", async (t) => {
  const server = await startServer(t, { args: ["--no-rate-limits"] });
  const { page, white, black } = await browserGame(t, server);
  for (let count = 0; count < 8; count++) {
    const { game } = await white.must({ type: "create", color: "white" });
    await black.must({ type: "join", game });
    await black.must({ type: "resign", game });
  }
  await page.getByRole("link", { name: "Othello" }).click();
  const recent = region(page, "Your recent games").getByRole("link", { name: /Boris Won by resignation/ });
  await button(page, "Show older games").click();
  await recent.nth(7).waitFor();
  assert.equal(await recent.count(), 8);
  await region(page, "Your move")
    .getByRole("link", { name: /Boris Your turn/ })
    .click();
  await seeHeading(page, "Your turn");
});

test("of many unfinished games, those waiting for me come first", async (t) => {
  const server = await startServer(t);
  const { page, white } = await browserGame(t, server);
  for (let count = 0; count < 4; count++) await white.must({ type: "create" });
  await page.goto(server.url);
  await see(region(page, "Your move"), "Your turn");
  await button(page, "Show all 4").click();
  await see(region(page, "Your other games").getByRole("link").nth(3), "Invite open");
});

test("the first game needs no scrolling, on a phone or a laptop", async (t) => {
  const server = await startServer(t);
  for (const viewport of [
    { width: 390, height: 664 },
    { width: 1280, height: 720 },
  ]) {
    const { y, height } = await button(await visit(t, server.url, { viewport }), "Create game").boundingBox();
    assert.ok(y + height <= viewport.height, `${y} in ${viewport.height}`);
  }
});

test("the server's settings shape the pages", async (t) => {
  const server = await startServer(t, { args: ["--first", "black", "--no-chat", "--no-lobby"] });
  const { page } = await browserGame(t, server);
  assert.equal(await region(page, "Chat").count(), 0);
  await page.getByRole("link", { name: "Othello" }).click();
  await region(page, "Your unfinished games").waitFor();
  await see(page, "Random colour · Black first");
  assert.equal(await page.getByText(/Public game|Open games|Live games/).count(), 0);
  await page.getByRole("link", { name: "Rules", exact: true }).click();
  await see(page, "Here Black moves first");
  await play(page, "f5");
  await see(page.getByRole("status"), "White 1, Black 4");
});

test("a newcomer makes a first move after two taps on the home page", async (t) => {
  const page = await visit(t, (await startServer(t)).url, PHONE);
  await page.getByRole("radio", { name: "The computer" }).tap();
  await page.getByRole("button", { name: "Play the computer" }).tap();
  await page
    .getByRole("button", { name: /legal move/ })
    .first()
    .waitFor();
});

test("the header and its menu lead to the same places, and to none that is switched off", async (t) => {
  for (const [args, places] of [
    [[], ["tournaments", "clubs", "leaderboard", "study", "rules"]],
    [
      ["--no-tournaments", "--no-study", "--no-computer"],
      ["leaderboard", "rules"],
    ],
  ]) {
    const server = await startServer(t, { args });
    const page = await visit(t, server.url);
    const pathsOf = (links) => links.evaluateAll((all) => all.map((link) => link.pathname.slice(1)));
    await page.getByRole("link", { name: "Log in" }).first().waitFor();
    assert.deepEqual(await pathsOf(page.locator("header nav a:visible")), [...places, "login"]);
    await page.getByRole("button", { name: "Create game" }).waitFor();
    assert.equal(await page.getByText("The computer", { exact: true }).count(), args.length ? 0 : 1);

    await page.setViewportSize({ width: 360, height: 640 });
    await page.getByRole("button", { name: "Menu" }).click();
    await page.getByRole("dialog").waitFor();
    assert.deepEqual(await pathsOf(page.getByRole("dialog").getByRole("link")), places);
    if (args.length === 0) continue;
    for (const path of ["clubs", "league", "puzzles", "s/22222222"]) {
      await page.goto(`${server.url}/${path}`);
      await see(page, "This part is switched off on this site.");
    }
  }
});
