// Drives the system's Chromium. Every page fails its test on a script error, a console error, a breach of
// the Content-Security-Policy, a request to another host, or a message that the protocol's schema refuses.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { assertValid } from "../support/client.mjs";
import { atEnd } from "../support/teardown.mjs";

/** Resolves to this computer, but browsers treat it like any plain-HTTP address on a home network. */
export const LAN_HOST = "othello.test";
export const PHONE = { viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true };
const PATIENCE_MS = 20_000;

const onPath = (name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name));
const CHROMIUMS = [
  ...(process.env.CHROMIUM ? [process.env.CHROMIUM] : []),
  ...["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
    .flatMap(onPath)
    .filter(existsSync),
];
const WHOLE_CHROMIUM = CHROMIUMS.find((path) => !/headless.shell/.test(path));

/** The options of a test that uses `whole`. */
export const NEEDS_WHOLE = {
  skip: !WHOLE_CHROMIUM && "the headless shell can neither notify nor install: install chromium",
};

function launchOptions(executablePath) {
  assert.ok(executablePath, "Chromium is not on PATH: install it, or name it in CHROMIUM");
  // No other name resolves, so that the browser's own services reach nobody.
  const hosts = `MAP ${LAN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`;
  return { executablePath, args: ["--disable-gpu", "--disable-quic", `--host-resolver-rules=${hosts}`] };
}

let launching;
function launch() {
  launching ??= chromium.launch(launchOptions(CHROMIUMS[0]));
  return launching;
}

export async function closeChromium() {
  await (await launching)?.close();
  launching = undefined;
}

const tappedPages = new WeakSet();

function watchForFaults(page, faults) {
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => {
    // Chromium logs each attempt to reach a server that a test has stopped.
    const expected =
      /^WebSocket connection to .* failed|net::ERR_(CONNECTION_|INTERNET_DISC|SOCKET_NOT_CONN|EMPTY_RESP)/.test(
        message.text(),
      );
    // A tap relays with a delay, in which the server may close. The page's own late send would throw instead.
    const relayedLate = tappedPages.has(page) && /^WebSocket is already in CLOSING/.test(message.text());
    if (message.type() === "error" && !expected && !relayedLate) faults.push(message.text());
  });
  page.on("request", (request) => {
    if (!["127.0.0.1", LAN_HOST].includes(new URL(request.url()).hostname)) faults.push(request.url());
  });
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      try {
        assertValid("ClientMessage", JSON.parse(payload));
      } catch (error) {
        faults.push(error.message);
      }
    }),
  );
}

async function newContext(whole, device) {
  const settings = { reducedMotion: "reduce", ...device };
  if (whole) return chromium.launchPersistentContext("", { ...launchOptions(WHOLE_CHROMIUM), ...settings });
  // Routes do not see what a service worker fetches, so a test that wants one says so.
  return (await launch()).newContext({ serviceWorkers: "block", ...settings });
}

/**
 * A blank tab in a browser profile of its own. `options` and `token` are stored before it loads. A `whole` browser
 * is neither the headless shell nor incognito, and so can show notifications and install a site.
 */
export async function newBrowser(t, { options, token, whole, ...device } = {}) {
  const context = await newContext(whole, device);
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = [];
  // Chromium logs each response whose status is an error.
  const expectedStatuses = [];
  context.on("page", (page) => watchForFaults(page, faults));
  await context.addInitScript(
    (stored) => {
      addEventListener("securitypolicyviolation", (event) =>
        console.error(`CSP: ${event.violatedDirective}`),
      );
      if (location.protocol !== "http:" || localStorage.length > 0) return;
      for (const [key, value] of Object.entries(stored)) {
        if (value) localStorage.setItem(`othello.${key}`, JSON.stringify(value));
      }
    },
    { options, identity: token && { token } },
  );
  atEnd(t, async () => {
    await context.close();
    assert.deepEqual(
      faults.filter((fault) => !expectedStatuses.some((status) => fault.includes(`status of ${status}`))),
      [],
    );
  });
  return Object.assign(await context.newPage(), { faults, expectedStatuses });
}

export async function visit(t, url, { fakeTime, ...settings } = {}) {
  const page = await newBrowser(t, settings);
  if (fakeTime) await page.clock.install();
  await page.goto(url);
  return page;
}

/** As the player of a protocol client. */
export const visitAs = (t, { welcome }, url, settings) =>
  visit(t, url, { token: welcome.token, ...settings });

export async function violationsOn(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  return violations.flatMap(({ id, nodes }) =>
    nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`),
  );
}

export async function assertAccessible(page, what) {
  assert.deepEqual(await violationsOn(page), [], `axe on ${what}`);
}

/**
 * Stands between a page and the real server. `up` and `down` may be set to functions that return false for
 * messages to lose; `cut()` drops the connection.
 */
export async function tapWire(page) {
  tappedPages.add(page);
  const wire = { sent: [], up: () => true, down: () => true };
  await page.routeWebSocket(/\/ws$/, (browserSide) => {
    const serverSide = browserSide.connectToServer();
    browserSide.onMessage((text) => {
      wire.sent.push(JSON.parse(text));
      if (wire.up(JSON.parse(text))) serverSide.send(text);
    });
    serverSide.onMessage((text) => wire.down(JSON.parse(text)) && browserSide.send(text));
    wire.toServer = (message) => serverSide.send(JSON.stringify(message));
    wire.toBrowser = (message) => browserSide.send(JSON.stringify(message));
    wire.cut = () => Promise.all([serverSide.close(), browserSide.close()]);
  });
  return wire;
}
