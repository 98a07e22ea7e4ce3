// The operator's name, logo, notice and pages, and a game inside another site's page.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { after, test } from "node:test";
import { connect, startGame } from "../support/client.mjs";
import { administrator, BLITZ, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";
import { closeChromium, LAN_HOST, newBrowser, PHONE, tapWire, visit, visitAs } from "./browser.mjs";
import {
  browserGame,
  button,
  clock,
  link,
  playingAs,
  region,
  see,
  seeHeading,
  seeTitle,
  signIn,
  WIPEOUT,
} from "./screen.mjs";
import { logoOf, startSite } from "./tour-site.mjs";

after(closeChromium);

const NAME = `Ann’s <b>"Discs"</b> & $& Co`;
const PAGES = {
  "2-privacy.md":
    "# Privacy & <you>\n\nWe keep little. See the [terms](/about/terms) and [this](/robots.txt).\n",
  "1-terms.md": [
    "# Terms",
    "1. Be kind\n2. Play fair",
    "W".repeat(200),
    `    ${"code ".repeat(60)}`,
    `|${" Column |".repeat(12)}\n|${"---|".repeat(12)}\n|${" cell |".repeat(12)}`,
    "<script>document.title = 'Run'</script>",
  ].join("\n\n"),
};

const noticeOn = (page) => page.getByRole("complementary");
const footerOf = (page) => page.getByRole("contentinfo");
const widthOf = (page) => page.evaluate(() => document.documentElement.scrollWidth);

async function assertInView(locator, { width, height }) {
  const box = await locator.boundingBox();
  const isInView = box.x >= 0 && box.y >= 0 && box.x + box.width <= width && box.y + box.height <= height;
  assert.ok(isInView, `${locator} at ${width}×${height}: ${JSON.stringify(box)}`);
  return box;
}

async function restartWith(server, ...args) {
  server.args = args;
  await server.restart();
}

test("a site without settings has its translated name, and no notice or footer", async (t) => {
  const page = await visit(t, (await startServer(t)).url, { locale: "ja" });
  await page.locator(".whoami").waitFor();
  await seeTitle(page, "オセロ");
  assert.equal(await page.locator(".brand").innerText(), "オセロ");
  assert.equal(await noticeOn(page).or(footerOf(page)).count(), 0);
  assert.equal(await page.locator("meta[name=description], meta[property='og:title']").count(), 2);
});

test("the site's name is text in the header and the title, and follows a restart", async (t) => {
  const server = await startSite(t, { name: NAME });
  const page = await visit(t, `${server.url}/login`);
  await seeTitle(page, `Log in · ${NAME}`);
  assert.equal(await link(page, NAME).innerText(), NAME);
  await restartWith(server, "--site-name", "Corner");
  await link(page, "Corner").waitFor();
  await seeTitle(page, "Log in · Corner");
});

test("the longest name and a logo of any shape leave the header whole", async (t) => {
  for (const logo of [logoOf(9000, 300), logoOf(30, 4000), '<svg xmlns="http://www.w3.org/2000/svg"/>']) {
    const server = await startSite(t, { name: "W".repeat(60), logo });
    const page = await visit(t, `${server.url}/rules`, { locale: "de" });
    await page.locator(".whoami").waitFor();
    await page.locator(".brand img").evaluate((image) => image.decode());
    for (const width of [320, 360, 600, 860, 960, 1280]) {
      await page.setViewportSize({ width, height: 700 });
      let edge = 0;
      const boxes = await page
        .locator(".brand > :visible, .site-header nav > :visible")
        .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect().toJSON()));
      for (const box of boxes) {
        const isClear = box.left >= edge - 0.5 && box.right <= width && box.top >= 0 && box.bottom <= 56;
        assert.ok(isClear && box.width >= 24, `at ${width} px: ${JSON.stringify(box)}`);
        edge = box.right;
      }
      assert.equal(await widthOf(page), width);
    }
  }
});

test("a logo that is no picture gives way to the disc", async (t) => {
  const server = await startSite(t, { logo: '<svg xmlns="http://www.w3.org/2000/svg"><broken></svg>' });
  const page = await visit(t, server.url);
  await page.locator(".brand .chip").waitFor();
});

test("a dismissed notice stays away in every tab, until the text has changed", async (t) => {
  const notice = "Closed <b>tonight</b>.\nBack at 8.";
  const server = await startSite(t, { notice, pages: PAGES });
  const page = await visit(t, `${server.url}/rules`);
  const other = await page.context().newPage();
  await other.goto(`${server.url}/rules`);
  assert.equal(await noticeOn(other).locator("p").innerText(), notice);
  await button(noticeOn(page), "Dismiss").click();
  await noticeOn(other).waitFor({ state: "detached" });
  await other.close();
  await page.reload();
  await footerOf(page).waitFor();
  await playingAs(page, "Guest").waitFor();
  assert.equal(await noticeOn(page).count(), 0);

  await restartWith(server, "--site-notice", "Open again.");
  await see(noticeOn(page), "Open again.");
  await restartWith(server);
  await noticeOn(page).waitFor({ state: "detached" });
  await restartWith(server, "--site-notice", notice);
  await see(noticeOn(page), "Back at 8.");
});

test("the longest notice leaves a phone's board and clocks in view, and stands below them", async (t) => {
  const server = await startSite(t, { notice: Array(20).fill("W".repeat(49)).join("\n"), pages: PAGES });
  const { page } = await browserGame(t, server, { game: { clock: BLITZ }, ...PHONE });
  await page.locator("main ~ aside").waitFor();
  for (const size of [PHONE.viewport, { width: 844, height: 340 }]) {
    await page.setViewportSize(size);
    for (const part of [page.locator(".board"), clock(page, "White"), clock(page, "Black")])
      await assertInView(part, size);
    assert.equal(await widthOf(page), size.width);
  }
  assert.equal(await noticeOn(page).count(), 1);
  await link(footerOf(page), "Terms").click();
  await seeHeading(page, "Terms");
});

test("the operator's pages are linked in order, fit a phone, and their links work", async (t) => {
  const server = await startSite(t, { name: "Corner", pages: PAGES });
  const page = await visit(t, server.url, { viewport: { width: 360, height: 640 } });
  await link(footerOf(page), "Privacy & <you>").click();
  assert.deepEqual(await footerOf(page).getByRole("link").allInnerTexts(), ["Terms", "Privacy & <you>"]);
  await seeTitle(page, "Privacy & <you> · Corner");
  await link(page, "terms").click();
  await seeHeading(page, "Terms");
  assert.deepEqual(await page.locator("article ol li").allInnerTexts(), ["Be kind", "Play fair"]);
  assert.equal(
    await page.locator("article ol").evaluate((list) => getComputedStyle(list).listStyleType),
    "decimal",
  );
  assert.equal(await page.locator("article th").count(), 12);
  assert.equal(await page.locator("article script").count(), 0);
  assert.equal(await widthOf(page), 360);
  await page.goBack();
  await link(page, "this").click();
  await see(page, "User-agent");

  page.expectedStatuses.push(404);
  for (const name of ["none", "", "terms/more"]) {
    await page.goto(`${server.url}/about/${name}`);
    await seeHeading(page, "Nothing here");
  }
});

test("a page that did not load says so, and can be tried again", async (t) => {
  const server = await startSite(t, { pages: PAGES });
  const page = await newBrowser(t);
  page.expectedStatuses.push(502);
  await page.route("**/site/pages/*", (route) => route.fulfill({ status: 502 }), { times: 1 });
  await page.goto(`${server.url}/about/terms`);
  await see(page, "The server answered 502.");
  await button(page, "Try again").click();
  await seeHeading(page, "Terms");
});

test("the banned and a closed site's strangers can read the pages, and a login still leads on", async (t) => {
  const server = await startSite(t, { name: "Corner", notice: "Ask Ann.", pages: PAGES });
  const [root, bob] = [await administrator(t, server), await register(t, server, "Bob")];
  async function readTerms(page, heading) {
    await seeHeading(page, heading);
    await link(page, "Corner").waitFor();
    await see(noticeOn(page), "Ask Ann.");
    await link(footerOf(page), "Terms").click();
    await see(page, "Be kind");
    await page.reload();
    await see(page, "Be kind");
  }
  await root.must({ type: "moderate", player: bob.welcome.player.id, banned: true });
  await readTerms(await visitAs(t, bob, server.url), "You are banned");

  await root.must({ type: "set_access", closed: true });
  const page = await visit(t, `${server.url}/leaderboard`);
  await readTerms(page, "Log in");
  await page.goto(`${server.url}/login`);
  await root.must({ type: "set_access", closed: false });
  await register(t, server, "Cy");
  await signIn(page, "Log in", "Cy");
  await page.waitForURL("**/leaderboard");
});

/** Another site, whose page is `html`. Resolves with its port. */
async function startHost(t, html) {
  const listener = createServer((_, response) =>
    response
      .writeHead(200, { "Content-Type": "text/html; charset=utf-8" })
      .end(`<!doctype html><link rel="icon" href="data:,">${html}`),
  );
  await once(listener.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => listener.close().closeAllConnections());
  return listener.address().port;
}

const seeCounts = (scope, counts) => scope.getByRole("img", { name: counts }).waitFor();

async function openShareDialog(page) {
  await button(page, "Share").click();
  await see(page.getByRole("dialog"), "Anyone who has it can watch");
}

test("the share dialog's snippet shows the game live in another site, which can frame nothing else", async (t) => {
  const server = await startSite(t, { name: "Corner" });
  const { page, game, black, advance } = await browserGame(t, server, {
    game: { clock: BLITZ },
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await openShareDialog(page);
  await page.getByText("Embed", { exact: true }).click();
  await see(page, "Whoever sees that page can open the game here and read along");
  await button(page, "Copy the code").click();
  await see(page.getByRole("status"), "Copied");
  const snippet = await page.evaluate(() => navigator.clipboard.readText());

  const others = ["/", `/g/${game}`, "/embed.html"];
  const frames = others.map((path) => `<iframe src="${server.url}${path}"></iframe>`);
  const host = await visit(t, `http://${LAN_HOST}:${await startHost(t, snippet + frames.join(""))}`);
  const frame = host.frameLocator("[title='Othello game']");
  await seeCounts(frame, "White 2, Black 2");
  await black.next("room", ({ spectators }) => spectators === 1);
  const fan = await connect(t, server);
  await fan.must({ type: "watch", game });
  await fan.must({ type: "chat", game, text: "Secret" });
  await advance("e3");
  await seeCounts(frame, "White 4, Black 1");
  assert.match(
    await frame.locator("main").innerText(),
    /^Othello game\s+1\s+Boris\s+\d:\d\d\s[\sa-h1-8]*4\s+Wanda\s+\d:\d\d\s+Black’s turn\s+Open on Corner$/,
  );
  assert.equal(await frame.locator("button, input, form").count(), 0);

  const refused = host.frames().filter((each) => each.url().startsWith("chrome-error:"));
  assert.equal(refused.length, others.length);
  assert.equal(host.faults.filter((fault) => fault.includes("frame-ancestors 'none'")).length, others.length);
  host.faults.splice(
    0,
    Infinity,
    ...host.faults.filter((fault) => !fault.includes("frame-ancestors 'none'")),
  );

  const [opened] = await Promise.all([host.waitForEvent("popup"), link(frame, "Open on Corner").click()]);
  await see(region(opened, "White"), "Wanda");
  assert.equal(opened.url(), `${server.url}/g/${game}`);
});

test("a public game's snippet has no warning, and a closed site offers none", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const { game } = await startGame(t, server, { public: true });
  const page = await visitAs(t, root, `${server.url}/g/${game}`);
  await openShareDialog(page);
  await page.getByText("Embed", { exact: true }).click();
  await button(page, "Copy the code").waitFor();
  assert.equal(await page.getByText("not public").count(), 0);
  await root.must({ type: "set_access", closed: true });
  await page.getByText("Embed", { exact: true }).waitFor({ state: "detached" });
});

test("the embed is a guest of its own, also in a player's browser and over a restart", async (t) => {
  const server = await startServer(t);
  const { game, white } = await startGame(t, server);
  const page = await newBrowser(t, { token: white.welcome.token });
  const wire = await tapWire(page);
  const tokens = [];
  wire.down = (message) => message.type !== "welcome" || tokens.push(message.token);
  // The tests' own script has stored the identity by then, whichever of the two runs first.
  await page.addInitScript(() =>
    document.addEventListener("readystatechange", () => {
      if (document.readyState !== "interactive") return;
      const trap = {
        get: () => console.error("storage was touched"),
        set: () => console.error("a cookie was set"),
      };
      for (const name of ["localStorage", "sessionStorage", "indexedDB", "caches"])
        Object.defineProperty(window, name, trap);
      Object.defineProperty(document, "cookie", trap);
      Object.defineProperty(navigator, "serviceWorker", trap);
    }),
  );
  const paths = [];
  page.on("request", (request) => paths.push(new URL(request.url()).pathname.replace(/-\w+/, "")));
  await page.goto(`${server.url}/g/${game}/embed`);
  await white.next("room", ({ spectators }) => spectators === 1);

  await server.stop();
  await see(page, "Reconnecting…");
  await server.start();
  const again = await connect(t, server, { token: white.welcome.token });
  await again.must({ type: "join", game });
  await again.must({ type: "move", game, square: "e3" });
  await seeCounts(page, "White 4, Black 1");
  await see(page, "Black’s turn");

  const hellos = wire.sent.filter(({ type }) => type === "hello").map(({ token }) => token);
  assert.deepEqual([hellos[0], hellos.at(-1)], [undefined, tokens[0]]);
  assert.deepEqual(
    [...new Set(wire.sent.map(({ type }) => type))].filter((type) => type !== "ping"),
    ["hello", "watch"],
  );
  assert.deepEqual(paths.sort(), [
    `/api/v1/games/${game}`,
    "/assets/embed.css",
    "/assets/embed.js",
    `/g/${game}/embed`,
  ]);
  assert.deepEqual(await page.context().cookies(), []);
});

test("a finished game needs no socket, can be stepped through, and fits any frame", async (t) => {
  const server = await startSite(t, { name: "W".repeat(60) });
  const { game, white, play } = await startGame(t, server, { clock: BLITZ });
  await white.must({ type: "rename", name: "W".repeat(32) });
  await play(WIPEOUT);
  const page = await newBrowser(t, { colorScheme: "dark", locale: "fr" });
  page.on("websocket", () => page.faults.push("a socket"));
  await page.goto(`${server.url}/g/${game}/embed`);
  await see(page, "Blanc gagne");
  await page.goto(`${server.url}/g/${game.toLowerCase()}/embed?lang=en`);
  await see(page, "White wins 13–0");
  for (const [width, height] of [
    [240, 240],
    [240, 600],
    [360, 480],
    [400, 300],
    [640, 240],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    for (const part of await page.locator(".seat > *, .embed > p, button, a").all())
      await assertInView(part, { width, height });
    const board = await assertInView(page.locator(".rim"), { width, height });
    assert.ok(board.width >= 0.55 * Math.min(width, height), `${board.width} px at ${width}×${height}`);
  }
  await button(page, "First position").click();
  await button(page, "Next move").click();
  await see(page, "Move 1 of 9");
  await seeCounts(page, "White 4, Black 1");
  await button(page, "Latest position").click();
  await seeCounts(page, "White 13, Black 0");

  await page.waitForSelector("[lang=en][data-theme=dark]");
  await page.emulateMedia({ colorScheme: "light" });
  await page.waitForSelector("[data-theme=light]");
});

test("the embed has a plain sentence for a game that is unknown, not started, called off or on a closed site", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const page = await newBrowser(t);
  page.expectedStatuses.push(401, 404);
  async function expect(sentence, game) {
    if (game) await page.goto(`${server.url}/g/${game}/embed`);
    await see(page, sentence);
    assert.equal(await page.locator("a, svg").count(), 0);
  }
  await expect("There is no such game.", "ZZZZZZZZ");
  const { game: invite } = await root.must({ type: "create" });
  await expect("This game has not started yet.", invite);
  await root.must({ type: "abort", game: invite });
  await expect("This game was called off before it started.");

  const { game, white } = await startGame(t, server);
  await page.goto(`${server.url}/g/${game}/embed`);
  await white.next("room", ({ spectators }) => spectators === 1);
  await root.must({ type: "set_access", closed: true });
  await expect("This site shows its games to members only.");
  await expect("This site shows its games to members only.", game);
});

test("the service worker passes the operator's pages on, and leaves the embed and robots.txt alone", async (t) => {
  const server = await startSite(t, { name: "Corner", pages: PAGES });
  const { game } = await startGame(t, server);
  const page = await visit(t, server.url, { serviceWorkers: "allow" });
  await page.locator(".whoami").waitFor();
  await page.keyboard.press("Shift");
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  for (const [path, text, isAnswered] of [
    ["/about/terms", "Be kind", true],
    [`/g/${game}/embed`, "Wanda", false],
    ["/robots.txt", "User-agent", false],
  ]) {
    assert.equal((await page.goto(server.url + path)).fromServiceWorker(), isAnswered, path);
    await see(page, text);
  }
  await server.stop();
  page.expectedStatuses.push(503);
  await page.goto(`${server.url}/about/terms`);
  await seeTitle(page, "No connection · Corner");
});
