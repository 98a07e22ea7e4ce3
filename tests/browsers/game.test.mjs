// One game and its review in each engine other than Chromium's. Screenshots land in build/screenshots.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertPlayedOut } from "../support/autoplay.mjs";
import { connect } from "../support/client.mjs";
import { PATIENCE_MS, root, startServer } from "../support/programs.mjs";
import { squaresOf, TO_A_PASS } from "../web/screen.mjs";
import { firefox, webkit } from "./webdriver.mjs";

const screenshots = join(root, "build/screenshots");
mkdirSync(screenshots, { recursive: true });

/** Runs in the page. Resolves with the middle of the first match that shows `text`, once there is one. */
async function find(selector, text, patience) {
  for (const end = Date.now() + patience; Date.now() < end; await new Promise(requestAnimationFrame)) {
    const found = [...document.querySelectorAll(selector)].find((each) => each.textContent.includes(text));
    if (!found) continue;
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
  }
  throw new Error(`no ${selector} shows "${text}" in: ${document.body.textContent}`);
}

/** Runs in the page. */
function collectFaults() {
  window.faults = [];
  for (const type of ["error", "unhandledrejection", "securitypolicyviolation"])
    addEventListener(type, (event) =>
      faults.push(`${event.message ?? event.reason ?? event.violatedDirective}`),
    );
}

function pageOf(browser, name) {
  async function run(work, ...args) {
    const call = `(${work})(...${JSON.stringify(args)})`;
    return JSON.parse(
      await browser.evaluate(`Promise.resolve(${call}).then((it) => JSON.stringify(it ?? null))`),
    );
  }
  const see = (selector, text = "") => run(find, selector, text, PATIENCE_MS / 2);
  async function click(selector, text) {
    const actions = [
      { type: "pointerMove", ...(await see(selector, text)) },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    await browser.act([{ type: "pointer", id: "mouse", actions }]);
  }
  const boxes = (selector) =>
    run((all) => [...document.querySelectorAll(all)].map((each) => each.getBoundingClientRect()), selector);
  async function photograph(what) {
    await run(async () => {
      const ending = document
        .getAnimations()
        .filter(({ effect }) => effect.getTiming().iterations < Infinity);
      await Promise.allSettled(ending.map((each) => each.finished));
    });
    writeFileSync(join(screenshots, `${name}-${what}.png`), await browser.screenshot(), "base64");
  }
  return { run, see, click, boxes, photograph };
}

async function assertBoardFits(page) {
  const [{ width, height, top, left, right, bottom }] = await page.boxes(".board");
  const [across, down, pageWidth] = await page.run(() => [
    innerWidth,
    innerHeight,
    document.documentElement.scrollWidth,
  ]);
  assert.ok(width > 240 && Math.abs(width - height) < 1, `the board is ${width} by ${height}`);
  assert.ok(top >= 0 && left >= 0 && right <= across && bottom <= down, "the whole board is in view");
  assert.ok(pageWidth <= across, "nothing scrolls sideways");
}

for (const start of [firefox, webkit]) {
  test(`a whole game and its review in ${start.name}`, async (t) => {
    const server = await startServer(t, { args: ["--no-rate-limits"] });
    const browser = await start(t);
    const page = pageOf(browser, start.name);
    await browser.resize({ width: 1280, height: 800 });
    await browser.visit(server.url);
    await page.run(collectFaults);

    await page.click("summary", "More settings");
    await page.click("fieldset label", "White");
    await page.see("summary", "You play White");
    await page.photograph("home");
    await page.click("button", "Create game");
    await page.see(".qr, input[readonly]");
    await page.photograph("invite");
    const game = await page.run(() => location.pathname.slice("/g/".length));
    const black = await connect(t, server, { name: "Boris" });
    await black.must({ type: "join", game });

    let state = await black.latest("state");
    while (state.turn) {
      const { ply, turn, legal } = state;
      const square = squaresOf(TO_A_PASS)[ply] ?? legal[0];
      if (turn === "white") await page.click(`button[aria-label^="${square}, empty, legal move"]`);
      else await black.must({ type: "move", game, square });
      state = await black.next("state", (next) => next.ply === ply + 1);
      if (state.ply === squaresOf(TO_A_PASS).length) await page.see(".banner", "You pass");
      if (state.ply === 30) await page.photograph("game");
    }
    assertPlayedOut(state);
    await page.see("h2", state.result.winner === "white" ? "You win" : "You lose");
    const labels = await page.run(() =>
      [...document.querySelectorAll("[role=grid] button")].map((each) => each.getAttribute("aria-label")),
    );
    const discs = { black: "X", white: "O", empty: "-" };
    assert.equal(labels.map((label) => discs[label.split(", ")[1]]).join(""), state.board);
    await assertBoardFits(page);

    await page.click("a", "Review");
    await page.click(".findings li button", "was best");
    await page.see('button[aria-label*=", best"]');
    await page.photograph("review");
    // A draft's turning points have no dots, and the review of so lopsided a game takes long. So take its start.
    await page.run(
      (path) => document.body.appendChild(Object.assign(document.createElement("a"), { href: path })).click(),
      `/replay?review=1#${TO_A_PASS}`,
    );
    await page.see(".graph .turning");
    const dots = await page.boxes(".graph .turning");
    for (const { width, height } of dots)
      assert.ok(width > 0 && Math.abs(width - height) < 0.1, `a dot is ${width} by ${height}`);

    for (const [shape, width, height] of [
      ["upright", 450, 800],
      ["sideways", 844, 430],
    ]) {
      await browser.resize({ width, height });
      await page.run(() => scrollTo(0, 0));
      await page.photograph(`review-${shape}`);
      await assertBoardFits(page);
    }
    assert.deepEqual(await page.run(() => window.faults), []);
    const kept = await page.run(async () => (await fetch("/identity")).text());
    assert.equal(kept, await page.run(() => JSON.parse(localStorage.getItem("othello.identity")).token));
  });
}
