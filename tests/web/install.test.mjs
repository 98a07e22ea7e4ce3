// The site as an installed app: its manifest, its service worker, the offline page, and upgrades.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect as connectTcp } from "node:net";
import { extname, join } from "node:path";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { BLITZ } from "../support/members.mjs";
import { root, scratchFolder, startServer } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";
import { assertAccessible, closeChromium, LAN_HOST, NEEDS_WHOLE, visit, visitAs } from "./browser.mjs";
import { browserGame, button, link, play, playingAs, see, seeHeading, seeSquare } from "./screen.mjs";

after(closeChromium);

const WITH_WORKER = { serviceWorkers: "allow" };
/** An old page may still be fetching ahead when the server stops, or when its files are gone. */
const WHILE_UPGRADING = [502, 404];

/** The worker is registered at the first key or tap. */
async function awaitWorker(page) {
  await page.locator(".whoami").waitFor();
  await page.keyboard.press("Shift");
  await page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
}

/** A reverse proxy. While `answer` is set, that gets the requests first, and returns whether it has answered. */
async function startProxy(t, server) {
  const proxy = { answer: null, seen: [] };
  const sockets = new Set();
  const listener = createServer((incoming, outgoing) => {
    proxy.seen.push(incoming.url);
    if (proxy.answer?.(incoming, outgoing)) return;
    const { method, headers } = incoming;
    const onward = request(server.url + incoming.url, { method, headers, agent: false }, (response) =>
      response.pipe(outgoing.writeHead(response.statusCode, response.headers)),
    );
    incoming.pipe(onward.on("error", () => outgoing.writeHead(502).end()));
  });
  listener.on("connection", (socket) => sockets.add(socket));
  listener.on("upgrade", ({ url, headers }, socket) => {
    const onward = connectTcp(server.port, "127.0.0.1");
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    onward.write(`GET ${url} HTTP/1.1\r\n${lines.join("")}\r\n`);
    socket.pipe(onward).pipe(socket);
    onward.on("error", () => socket.destroy());
    socket.on("error", () => onward.destroy());
  });
  await once(listener.listen(0, "127.0.0.1"), "listening");
  atEnd(t, () => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(proxy, { url: `http://127.0.0.1:${listener.address().port}` });
}

let nextRelease;

/** The folder of a client that says "New rules" for "Rules", and whose worker differs too. */
function buildNextRelease() {
  const [sources, out] = [scratchFolder(), scratchFolder()];
  const web = join(root, "clients/web");
  cpSync(web, sources, { recursive: true, filter: (path) => !path.endsWith("node_modules") });
  symlinkSync(join(web, "node_modules"), join(sources, "node_modules"));
  for (const [file, before, now] of [
    ["en.ts", '"site.rules": "Rules"', '"site.rules": "New rules"'],
    ["device/en.ts", '"No connection"', '"Still no connection"'],
  ]) {
    const path = join(sources, "src/i18n/catalogues", file);
    writeFileSync(path, readFileSync(path, "utf8").replace(before, now));
  }
  execFileSync(process.execPath, [join(sources, "build.mjs"), out]);
  return out;
}

/** Restarts the server, which from then on seems to hold that client, and no file of the old one. */
async function upgrade(server, proxy) {
  nextRelease ??= buildNextRelease();
  const types = {
    ".html": "text/html",
    ".js": "text/javascript",
    ".css": "text/css",
    ".svg": "image/svg+xml",
  };
  await server.stop();
  proxy.answer = ({ url }, outgoing) => {
    if (url === "/identity") return false;
    const file = join(nextRelease, extname(url) ? url : "index.html");
    if (!existsSync(file)) return outgoing.writeHead(404).end();
    const headers = {
      "Content-Type": types[extname(file)] ?? "application/json",
      "Cache-Control": "no-cache",
    };
    return outgoing.writeHead(200, headers).end(readFileSync(file));
  };
  await server.start();
}

test("the manifest names icons of the sizes that it states, and it and the worker are never stale", async (t) => {
  const server = await startServer(t);
  const [manifest, worker, page] = await Promise.all(
    ["/manifest.webmanifest", "/worker.js", "/"].map((path) => fetch(server.url + path)),
  );
  assert.equal(manifest.headers.get("content-type"), "application/manifest+json");
  assert.match(worker.headers.get("content-type"), /^text\/javascript/);
  for (const { headers } of [manifest, worker]) assert.equal(headers.get("cache-control"), "no-cache");

  const { icons } = await manifest.json();
  assert.deepEqual(
    icons.map(({ sizes, purpose }) => `${sizes} ${purpose ?? "any"}`),
    ["192x192 any", "512x512 any", "512x512 maskable"],
  );
  const [, apple] = (await page.text()).match(/rel="apple-touch-icon" href="([^"]+)"/);
  const tab = await visit(t, server.url);
  for (const { src, sizes } of [...icons, { src: apple, sizes: "180x180" }]) {
    const decoded = await tab.evaluate(async (url) => {
      const { width, height } = await createImageBitmap(await (await fetch(url)).blob());
      return `${width}x${height}`;
    }, src);
    assert.equal(decoded, sizes);
  }
});

test("Chromium finds the site installable, and the options offer that", NEEDS_WHOLE, async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, { whole: true });
  const devtools = await page.context().newCDPSession(page);
  assert.deepEqual(await devtools.send("Page.getInstallabilityErrors"), { installabilityErrors: [] });
  assert.deepEqual((await devtools.send("Page.getAppManifest")).errors, []);
  await button(page, "Options").click();
  await button(page, "Install as an app").waitFor();

  // The window's frame follows the theme.
  const frame = () =>
    page.evaluate(
      () =>
        [...document.querySelectorAll("meta[name=theme-color]")].find(
          ({ media }) => matchMedia(media).matches,
        ).content,
    );
  assert.equal(await frame(), "#f3f1eb");
  await page.getByLabel("Dark").check();
  assert.equal(await frame(), "#101412");
});

test("without the server, a page says so in the player's language, and comes back by itself", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, { ...WITH_WORKER, locale: "fr" });
  await awaitWorker(page);
  await server.stop();
  await page.goto(`${server.url}/replay#f5d6`);
  await seeHeading(page, "Pas de connexion");
  await assertAccessible(page, "the offline page");

  await page.evaluate(() => localStorage.setItem("othello.language", '"ja"'));
  await button(page, "Réessayer").click();
  await seeHeading(page, "接続できません");
  assert.equal(await page.locator("html").getAttribute("lang"), "ja");

  await server.start();
  await page.getByRole("grid").waitFor();
  assert.match(page.url(), /\/replay.*#.*f5d6/);
  page.expectedStatuses.push(503);
});

test("a proxy's bare error becomes the offline page, but its own page and its login pass", async (t) => {
  const proxy = await startProxy(t, await startServer(t));
  const page = await visit(t, proxy.url, WITH_WORKER);
  await awaitWorker(page);
  const html = { "Content-Type": "text/html" };

  proxy.answer = (_, outgoing) => outgoing.writeHead(502, html).end("<h1>Bad Gateway</h1>");
  await page.reload();
  await seeHeading(page, "No connection");

  proxy.answer = (_, outgoing) => outgoing.writeHead(503, html).end("<h1>Back at noon</h1>");
  await page.reload();
  await seeHeading(page, "Back at noon");

  proxy.answer = (_, outgoing) => outgoing.writeHead(401, html).end("<h1>Who is there?</h1>");
  const refusal = await page.goto(`${proxy.url}/rules#pass`);
  assert.deepEqual([refusal.status(), refusal.fromServiceWorker()], [401, false]);
  assert.equal(page.url(), `${proxy.url}/rules#pass`);
  page.expectedStatuses.push(401, 502, 503);
});

test("the worker asks for a page once, stores nothing, and leaves files, the API and play alone", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const { white, game, reply } = await browserGame(t, server);
  const page = await visitAs(t, white, proxy.url, WITH_WORKER);
  await awaitWorker(page);
  const answered = [];
  page.on("response", (response) => response.fromServiceWorker() && answered.push(response.url()));

  await page.goto(`${proxy.url}/g/${game}`);
  await play(page, "e3");
  await reply(1, "f3");
  await seeSquare(page, "f3, black, last move");
  await page.goto(`${proxy.url}/api/v1/games/${game}`);
  await see(page, "e3f3");
  assert.deepEqual(answered, [`${proxy.url}/g/${game}`]);
  for (const path of [`/g/${game}`, `/api/v1/games/${game}`])
    assert.equal(proxy.seen.filter((url) => url === path).length, 1, path);

  assert.equal((await page.goto(`${proxy.url}/nowhere`)).status(), 404);
  await seeHeading(page, "Nothing here");
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
  page.expectedStatuses.push(404);
});

test("after an upgrade the new client loads, and the new worker takes over at once", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const old = await visit(t, proxy.url, WITH_WORKER);
  await awaitWorker(old);
  await old.evaluate(() => {
    navigator.serviceWorker.oncontrollerchange = () => document.body.append("Taken over");
  });
  await upgrade(server, proxy);

  const page = await old.context().newPage();
  await page.goto(proxy.url);
  await link(page, "New rules").waitFor();
  await page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));
  await see(old, "Taken over");
  await page.waitForFunction(() => navigator.serviceWorker.controller.state === "activated");
  proxy.answer = (_, outgoing) => outgoing.writeHead(502).end();
  await page.reload();
  await seeHeading(page, "Still no connection");
  old.expectedStatuses.push(503, ...WHILE_UPGRADING);
});

/** Tells the page that it has gone out of sight, or come back. */
const setHidden = (page, hidden) =>
  page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Upgrades, and waits until the page has found that out. `assertKept` fails if it has reloaded since. */
async function upgradeUnder(page, server, proxy) {
  page.expectedStatuses.push(...WHILE_UPGRADING);
  await page.evaluate(() => {
    const { text } = Response.prototype;
    Response.prototype.text = async function () {
      const body = await text.call(this);
      setTimeout(() => Object.assign(window, { hasChecked: true }));
      return body;
    };
    navigation.onnavigate = (event) => Object.assign(window, { reloads: event.navigationType === "reload" });
  });
  await upgrade(server, proxy);
  await page.waitForFunction(() => window.hasChecked);
  return async () => assert.equal(await page.evaluate(() => window.hasChecked && !window.reloads), true);
}

test("a page left open over an upgrade reloads, but not over what was typed", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const page = await visit(t, proxy.url, WITH_WORKER);
  await awaitWorker(page);
  const field = page.locator("main input[type=text], main input:not([type])").last();
  await field.fill("K7Q2");
  const assertKept = await upgradeUnder(page, server, proxy);
  await setHidden(page, true);
  await assertKept();

  await setHidden(page, false);
  await field.fill("");
  await setHidden(page, true);
  await link(page, "New rules").waitFor();
});

test("nor does it reload during a live game, but on the way to the next page", async (t) => {
  const server = await startServer(t);
  const proxy = await startProxy(t, server);
  const [white, black] = [await connect(t, server), await connect(t, server)];
  const { game } = await white.must({ type: "create", color: "white", clock: BLITZ });
  await black.must({ type: "join", game });
  const page = await visitAs(t, white, `${proxy.url}/g/${game}`, WITH_WORKER);
  await awaitWorker(page);
  await play(page, "e3");
  await black.next("state", ({ ply }) => ply === 1);
  await black.must({ type: "move", game, square: "f3" });
  await play(page, "g3");
  await black.next("state", ({ ply }) => ply === 3);
  const assertKept = await upgradeUnder(page, server, proxy);
  await setHidden(page, true);
  await setHidden(page, false);
  await assertKept();

  await page.keyboard.press("Shift");
  const returned = await connect(t, server, { token: black.welcome.token });
  await returned.must({ type: "join", game });
  await returned.must({ type: "resign", game });
  await see(page, "You win");
  await assertKept();
  await link(page, "Othello").click();
  await link(page, "New rules").waitFor();
  assert.equal(page.url(), `${proxy.url}/`);
});

test("over plain HTTP the options say why there are no notifications, and all else works", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `http://${LAN_HOST}:${server.port}`, WITH_WORKER);
  await playingAs(page, "Guest").waitFor();
  await button(page, "Options").click();
  await see(page, "Browsers allow notifications and installing only over HTTPS");
  assert.equal(await page.getByRole("checkbox", { name: /^Notifications/ }).count(), 0);
  await page.keyboard.press("Escape");
  await playingAs(page, "Guest").press("Enter");
  await page.getByRole("button", { name: "Not me" }).press("Enter");
  await button(page.getByRole("dialog").last(), "Forget").press("Enter");
  await see(page, "This browser now plays as a new guest.");
});
