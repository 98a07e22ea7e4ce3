import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ENDGAME, HALVED_BLUNDER } from "../support/endgame.mjs";
import { startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";
import { assertAccessible, closeChromium, newBrowser, PHONE, tapWire, visit } from "./browser.mjs";
import {
  browserGame,
  button,
  chooseColor,
  codeOf,
  fetchJson,
  link,
  play,
  region,
  see,
  seeHeading,
  seeSquare,
  square,
  TO_A_PASS,
} from "./screen.mjs";

after(closeChromium);

const { position, color, best, score, lost, mine } = ENDGAME;
const side = color === "white" ? "White" : "Black";

test("a game against the computer from a balanced opening, with a takeback and a rematch", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url, PHONE);
  await page.getByLabel("The computer").check();
  await page.getByRole("group", { name: "Level" }).getByLabel("1").check();
  await chooseColor(page, "White");
  await page.getByLabel("Balanced opening").check();
  await assertAccessible(page, "the form for the computer");
  await button(page, "Play the computer").click();

  await see(region(page, "Black"), "Computer, level 1");
  await see(page, "The opening was drawn by lot.");
  assert.ok(await button(page, "Takeback").isDisabled());
  assert.equal(await button(page, "Draw").count(), 0);
  const game = codeOf(page);
  const { state } = await fetchJson(server, game);
  await play(page, state.legal[0]);
  await page.getByRole("button", { name: /^10 / }).waitFor();
  await button(page, "Takeback").click();
  await see(page, "The opening was drawn by lot.");
  await play(page, state.legal[0]);
  await button(page, "Resign").click();
  await button(page.getByRole("dialog"), "Resign").click();
  await button(page, "Rematch").click();
  await see(region(page, "White"), "Computer, level 1");
  await seeHeading(page, "Your turn");
  assert.notEqual(codeOf(page), game);
});

test("the computer's answer waits until the discs have turned", async (t) => {
  const server = await startServer(t);
  const page = await newBrowser(t, { reducedMotion: "no-preference" });
  const wire = await tapWire(page);
  await page.clock.install();
  await page.goto(server.url);
  await page.getByLabel("The computer").check();
  await chooseColor(page, "White");
  await button(page, "Play the computer").click();
  await seeHeading(page, "Your turn");
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 2000);
  const answered = new Promise((resolve) => {
    wire.down = (message) => (message.ply === 2 && resolve()) || true;
  });
  await play(page, "e3");
  await answered;
  await seeHeading(page, "Black’s turn");
  await page.clock.runFor(1000);
  await seeHeading(page, "Your turn");
});

test("a lost endgame is reviewed, explored and retried", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server, { game: { position } });
  assert.equal(await link(page, "Review").count(), 0);
  await advance(lost);
  await link(page, "Review").click();
  await page.reload();
  await region(page, "Turning points")
    .getByRole("button", { name: `${best} was best` })
    .click();
  await seeHeading(page, `${side} can win by ${score} exact`);
  await seeSquare(page, `${best}, empty, legal move, value +${score}, best`);
  await see(page, `${side} played ${mine.lost[0]} and lost`);
  await assertAccessible(page, "the review");

  await square(page, best).click();
  await see(page, `Trying ${best}.`);
  await seeHeading(page, `${side} can win by ${score} exact`);
  await page.keyboard.press("ArrowLeft");
  await see(page, `${side} played ${mine.lost[0]} and lost`);

  await link(page, "Retry your mistakes").click();
  await seeHeading(page, `${side} to play and win`);
  await play(page, mine.lost[0]);
  await seeHeading(page, "No win this time");
  await see(page, `It slipped with ${mine.lost[0]}`);
  assert.equal((await button(page, "Hint").count()) + (await page.locator(".hint").count()), 0);
  await assertAccessible(page, "a puzzle");
  await button(page, "Back to the slip").click();
  await button(page, "Hint").click();
  await see(page, `Try ${best}.`);
  for (const name of mine.won) await play(page, name);
  await seeHeading(page, "Solved!");

  await page.goto(server.url);
  await link(page, "Retry your mistakes").click();
  await seeHeading(page, "That was all");
});

test("a defence that falls due just after going back is not played", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server, { game: { position } });
  await advance(lost);
  await link(page, "Review").click();
  await link(page, "Retry your mistakes").click();
  await seeHeading(page, `${side} to play and win`);
  // Holds the defence's timer, so that the test can fire it between the tap and the next frame.
  await page.evaluate((replyMs) => {
    const [set, clear] = [setTimeout, clearTimeout];
    window.setTimeout = (action, ms) => {
      if (ms !== replyMs) return set(action, ms);
      window.defend = action;
      return -1;
    };
    window.clearTimeout = (timer) => (timer === -1 ? delete window.defend : clear(timer));
  }, 600);
  await play(page, mine.lost[0]);
  await page.waitForFunction(() => window.defend);
  await button(page, "Back to the slip").evaluate(async (back) => {
    back.click();
    await Promise.resolve();
    window.defend?.();
  });
  await button(page, "Hint").click();
  await see(page, `Try ${best}.`);
});

test("an imported game is reviewed, and a game under way is not", async (t) => {
  const server = await startServer(t);
  const { page, game } = await browserGame(t, server, { ...PHONE, colorScheme: "dark" });
  await page.goto(`${server.url}/g/${game}/review`);
  await see(page, "Only a finished game can be reviewed.");
  await page.goto(`${server.url}/replay#${TO_A_PASS}`);
  await link(page, "Review").click();
  await seeHeading(page, "Turning points");
  await see(region(page, "Status"), "estimate");
  await page.waitForFunction(() => {
    const current = document.querySelector(".moves [aria-current]");
    return current.getBoundingClientRect().right <= current.closest("ol").getBoundingClientRect().right;
  });
  await assertAccessible(page, "an imported game's review");
  await page.setViewportSize({ width: 320, height: 568 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  await link(page, "Close the review").click();
  await see(page, "Imported game");
});

test("a review shows its draft at once, and afterwards the values deepen until the position is left", async (t) => {
  const server = await startServer(t);
  const page = await newBrowser(t, PHONE);
  const wire = await tapWire(page);
  const hasSent = (type) =>
    new Promise((resolve) => {
      wire.up = (message) => (message.type === type && resolve()) || true;
    });
  let hasDraft = false;
  wire.down = (message) => {
    if (message.type !== "review") return true;
    const isFirst = !hasDraft && message.draft.length > 0;
    hasDraft ||= isFirst;
    return isFirst;
  };
  await page.goto(`${server.url}/replay?review=1&move=4#${HALVED_BLUNDER.slice(0, 16)}`);
  await see(region(page, "Status"), "This may still change.");
  await see(region(page, "Turning points"), "Reviewing: 0 of 8 moves");

  await see(page, /up to \d+ moves ahead/);
  await seeHeading(page, "Turning points draft");
  await assertAccessible(page, "a review's draft");
  assert.ok(!wire.sent.some(({ deepen }) => deepen));

  const reviewCancelled = hasSent("cancel_review");
  await link(page, "Close the review").click();
  await reviewCancelled;
  await see(page, /Best line: (\w\d ){12}….*(1[3-9]|[2-5]\d) moves ahead/);
  const resumed = new Promise((resolve) => {
    wire.up = ({ deepen }) => (deepen && resolve()) || true;
  });
  await wire.cut();
  await resumed;
  const cancelled = hasSent("cancel_evaluation");
  await page.keyboard.press("ArrowLeft");
  await cancelled;
});

test("where a review is exact, the board's values become so by themselves", async (t) => {
  const server = await startServer(t);
  const { board } = replay("black", HALVED_BLUNDER.slice(0, 78));
  const { page, advance, black, game } = await browserGame(t, server, { game: { position: `${board} O` } });
  await advance(HALVED_BLUNDER.slice(78, 82));
  await black.must({ type: "resign", game });
  await page.goto(`${server.url}/g/${game}/review?move=0`);
  await see(page, "White played a2 and lost 10 discs.");
  await see(page.locator(".outlook h2"), "exact");
  await see(page, "Best line: ");
  await page.getByText("moves ahead").waitFor({ state: "detached" });
  assert.equal(
    (await button(page, "Look deeper").count()) + (await link(page, "Retry your mistakes").count()),
    0,
  );
});

test("with reviews switched off, none is offered", async (t) => {
  const server = await startServer(t, { args: ["--no-review"] });
  const { page, advance } = await browserGame(t, server, { game: { position } });
  await advance(lost);
  await button(page, "Rematch").waitFor();
  assert.equal(await link(page, "Review").count(), 0);
});

test("a review's words and its board name one best move, and drawn moves are nobody's fault", async (t) => {
  const server = await startServer(t);
  const page = await visit(
    t,
    `${server.url}/replay?review=1&move=16#e3f3d6c4c3d3c5b6g2g3d2b3b2e6f2h1c6&opening=8`,
  );
  await see(page, /^White played c6/);
  await page.locator(".value").first().waitFor();
  // Both at one instant, since the values deepen.
  const [verdict, best] = await page.evaluate(() => [
    document.querySelector(".outlook p").textContent,
    [...document.querySelectorAll('button[aria-label*=", best"]')].map((each) => each.dataset.square),
  ]);
  assert.ok(best.includes(verdict.match(/Best was (..)/)?.[1] ?? "c6"), `${verdict} ${best}`);

  await seeHeading(page, "Turning points");
  const marked = await region(page, "Turning points").locator("li small:first-child").allTextContents();
  assert.ok(marked.length > 0 && marked.every((ply) => Number(ply) > 8), `${marked}`);
  await button(page, "First position").click();
  await see(page, "e3 was drawn by lot");
});

test("a game against the computer blocks no review, and one against a person is linked to", async (t) => {
  const server = await startServer(t);
  const { page, game, white, black, advance } = await browserGame(t, server, { game: { position } });
  await advance(lost);
  await white.must({ type: "create", position, color: side.toLowerCase(), computer: 1 });
  await page.goto(`${server.url}/g/${game}/review`);
  await link(page, "Retry your mistakes").click();
  await button(page, "Hint").and(page.locator('[aria-disabled="false"]')).click();
  await see(page, `Try ${best}.`);

  const inTheWay = (await white.must({ type: "create", position })).game;
  await black.must({ type: "join", game: inTheWay });
  await page.reload();
  await page.getByRole("main").locator(`a[href="/g/${inTheWay}"]`).first().waitFor();
});
