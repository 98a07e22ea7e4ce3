import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, newBrowser, PHONE, visit } from "./browser.mjs";
import {
  browserGame,
  button,
  clock,
  codeOf,
  hear,
  region,
  see,
  seeHeading,
  seeSquare,
  square,
  TO_A_PASS,
} from "./screen.mjs";
import { catalogues, guideOf } from "./tour.mjs";
import { inClubs } from "./tour-clubs.mjs";
import { moderating, recovering } from "./tour-moderation.mjs";
import { atTheSite } from "./tour-site.mjs";

after(closeChromium);

const TIMED = { clock: { initial_ms: 300_000 }, public: true };

const focusedName = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent.trim());

async function tabTo(page, name) {
  for (let presses = 0; presses < 40; presses++) {
    await page.keyboard.press("Tab");
    if (name.test(await focusedName(page))) return;
  }
  assert.fail(`Tab never reaches ${name}`);
}

test("a game is created, played and resigned by keyboard alone, and is spoken", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await region(page, "Open games").waitFor();
  await tabTo(page, /^More settings/);
  await press("Enter", "Tab", "ArrowLeft");
  assert.ok(await page.getByRole("group", { name: "Your colour" }).getByLabel("White").isChecked());
  await tabTo(page, /^Create game$/);
  await press("Enter");
  await seeHeading(page, "Invite a friend");
  const game = codeOf(page);
  const black = await connect(t, server, { name: "Boris" });
  await black.must({ type: "join", game });
  await hear(page, "You play White against Boris. Your turn.");

  await press("Tab");
  assert.equal(await focusedName(page), "d4, white");
  await press("Enter");
  await see(page.getByRole("alert"), "d4 is taken.");
  await press("n", "n", "p");
  assert.equal(await focusedName(page), "f4, empty, legal move");
  await press("ArrowUp", "ArrowLeft");
  assert.equal(await focusedName(page), "e3, empty, legal move");
  await press("Space");
  await hear(page, "White plays e3, flipping 1 disc: e4. Black’s turn. White 4, Black 1.");
  for (const [reply, move] of [
    ["f3", "g3"],
    ["g2", "c5"],
    ["h3", "h1"],
  ]) {
    await black.must({ type: "move", game, square: reply });
    await hear(page, `Black plays ${reply}`);
    await press(...move, "Enter");
    await hear(page, `White plays ${move}`);
  }
  await black.must({ type: "move", game, square: "f1" });
  await hear(page, "You have no legal move and pass. Black plays again.");
  await press("s");
  await hear(page, /^Black’s turn\. White 8, Black 4\./);
  await press(",");
  await hear(page, "Move 7 of 8");
  await press(".");

  await tabTo(page, /^Resign$/);
  await press("Enter");
  await tabTo(page, /^Resign$/);
  await press("Enter");
  await hear(page, "You lose. White resigned. White 8, Black 4.");
  await press("Tab");
  assert.equal(await focusedName(page), "Rematch");
});

for (const [colorScheme, device] of [
  ["light", {}],
  ["dark", PHONE],
]) {
  test(`axe finds nothing on any page or dialog, ${colorScheme}`, async (t) => {
    const server = await startServer(t);
    const { page, game, black, advance } = await browserGame(t, server, {
      game: TIMED,
      colorScheme,
      ...device,
    });
    const check = async (what, ready) => {
      await ready.waitFor();
      await assertAccessible(page, what);
    };
    const checkDialog = async (what, ready = page.getByRole("dialog", { name: what })) => {
      await check(what, ready);
      await page.keyboard.press("Escape");
    };
    await advance(TO_A_PASS);
    await black.must({ type: "chat", game, text: "Good luck" });
    await black.must({ type: "offer", game, kind: "draw" });
    await check("a game", button(page, "Accept"));
    await button(page, "Resign").click();
    await checkDialog("Resign this game?");
    await button(page, "Another device").click();
    await checkDialog("a transfer code", page.getByRole("img", { name: "QR code" }));
    await button(page, "Options").click();
    await page.getByText("Keyboard").click();
    await checkDialog("Options");
    await page.getByRole("button", { name: /^Playing as/ }).click();
    await checkDialog("You");
    await black.must({ type: "resign", game });
    await check("a result", button(page, "Rematch"));

    const { game: open } = await black.must({ type: "create", color: "black", public: true });
    await page.goto(`${server.url}/g/${open}`);
    await check("an invitation", button(page, "Play as White"));
    await button(page, "Play as White").click();
    await seeHeading(page, "Your turn");
    await black.must({ type: "create", public: true });
    await page.goto(server.url);
    await page.getByLabel("Custom").check();
    await region(page, "Your recent games").waitFor();
    await check("home", page.getByRole("button", { name: /against Boris/ }));
    await button(page, "Create game").click();
    await check("an invite", page.getByRole("img", { name: "QR code" }));
    for (const [path, name] of [
      ["/rules", "How to play"],
      ["/continue", "Continue here"],
      ["/g/ZZZZZZZZ", "No such game"],
    ]) {
      await page.goto(server.url + path);
      await check(path, page.getByRole("heading", { name }));
    }
  });

  test(`axe finds nothing at clubs, arenas and the league, ${colorScheme}`, async (t) => {
    const server = await startServer(t);
    const [root, friend] = [await administrator(t, server), await register(t, server, "Ann")];
    const page = await newBrowser(t, { token: root.welcome.token, colorScheme, ...device });
    const names = { event: "Club night", bot: "Bot", entrants: ["Bo Li", "Cy"] };
    await inClubs(guideOf(page, server, catalogues.en, assertAccessible), { t, server, root, friend, names });
  });

  test(`axe finds nothing in reports, the log and recovery, ${colorScheme}`, async (t) => {
    const server = await startServer(t);
    const [root, friend] = [await administrator(t, server), await register(t, server, "Ann")];
    const cast = { t, server, root, friend, names: { event: "You fool", entrants: ["Bo Li", "Cy"] } };
    for (const [part, token] of [[moderating, root.welcome.token], [recovering]]) {
      const page = await newBrowser(t, { token, colorScheme, ...device });
      await part(guideOf(page, server, catalogues.en, assertAccessible), cast);
    }
  });

  test(`axe finds nothing on the operator's pages or in an embedded game, ${colorScheme}`, async (t) => {
    async function guideFor({ welcome }, server) {
      const page = await newBrowser(t, { token: welcome.token, colorScheme, ...device });
      return guideOf(page, server, catalogues.en, assertAccessible);
    }
    await atTheSite(t, guideFor, { event: "Corner", entrants: ["Bo Li", "Cy"] });
  });
}

test("the board and both clocks are in view from 320 px to desktop, and nothing scrolls sideways", async (t) => {
  const server = await startServer(t);
  const { page, game, white, black, advance } = await browserGame(t, server, { game: TIMED });
  await white.must({ type: "rename", name: "W".repeat(32) });
  await black.must({ type: "rename", name: "M".repeat(32) });
  await advance(TO_A_PASS);
  await black.must({ type: "chat", game, text: "W".repeat(300) });
  await black.must({ type: "offer", game, kind: "draw" });
  await button(page, "Accept").waitFor();
  const sizes = [
    [320, 480],
    [320, 568],
    [390, 664],
    [568, 320],
    [844, 340],
    [768, 1024],
    [800, 700],
    [1024, 768],
    [1280, 600],
    [1920, 1080],
  ];
  const assertFitsWidth = async (width, what) =>
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width, what);
  for (const [width, height] of sizes) {
    await page.setViewportSize({ width, height });
    for (const part of [page.locator(".board"), clock(page, "White"), clock(page, "Black")]) {
      const box = await part.boundingBox();
      const inView = box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
      assert.ok(inView, `${part} at ${width}×${height}: ${JSON.stringify(box)}`);
    }
    assert.ok((await square(page, "a1").boundingBox()).width >= 28, `squares at ${width}×${height}`);
    await assertFitsWidth(width, `the game at ${width}×${height}`);
  }

  await page.setViewportSize({ width: 320, height: 568 });
  const { game: open } = await black.must({ type: "create", public: true });
  const { game: own } = await white.must({ type: "create" });
  for (const [path, text] of [
    ["/", "Open games"],
    ["/rules", "Try it"],
    [`/g/${open}`, "invites you"],
    [`/g/${own}`, "Scan it"],
  ]) {
    await page.goto(server.url + path);
    await see(page, text);
    await assertFitsWidth(320, path);
  }
});

test("the theme follows the system until one is chosen", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, { colorScheme: "dark" });
  const scheme = () => page.evaluate(() => getComputedStyle(document.documentElement).colorScheme);
  assert.equal(await scheme(), "dark");
  await button(page, "Options").click();
  await page.getByLabel("Light").check();
  await page.reload();
  assert.equal(await scheme(), "light");
});

test("discs turn over, unless motion is reduced", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server, { reducedMotion: "no-preference" });
  await page.evaluate(() => {
    window.turned = [];
    addEventListener(
      "transitionrun",
      ({ target }) => target.matches(".disc") && window.turned.push(target.parentNode.dataset.square),
    );
  });
  const turned = () =>
    page.evaluate(
      () =>
        new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done(window.turned)))),
    );
  await turned();
  await advance("e3");
  await seeSquare(page, "e4, white");
  assert.deepEqual(await turned(), ["e4"]);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await advance("f5");
  await seeSquare(page, "e5, black");
  assert.deepEqual(await turned(), ["e4"]);
});
