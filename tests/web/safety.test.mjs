import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit } from "./browser.mjs";
import { browserGame, button, play, region, see, seeSquare } from "./screen.mjs";

after(closeChromium);

const NAME = "<img src=x onerror=alert(1)>";
const LINE = '<script>alert(1)</script><a href="/x">&amp;</a>';

async function say(page, text) {
  await page.getByRole("textbox", { name: "Message" }).fill(text);
  await button(page, "Send").click();
}

test("markup in names and chat stays text everywhere", async (t) => {
  const server = await startServer(t);
  const { page, game, black } = await browserGame(t, server, { game: { public: true } });
  const assertNoMarkup = async () =>
    assert.equal(await page.locator('img, body script, a[href="/x"]').count(), 0);
  await page.getByRole("button", { name: /^Playing as/ }).click();
  await page.getByLabel("Your name").fill(NAME);
  await button(page, "Save").click();
  await black.must({ type: "rename", name: `${NAME} 2` });
  await black.must({ type: "offer", game, kind: "draw" });
  await say(page, LINE);
  assert.equal((await black.next("chat")).text, LINE);
  for (const color of ["White", "Black"]) await see(region(page, color), NAME);
  await see(region(page, "Chat"), LINE);
  await assertNoMarkup();
  await page.reload();
  await see(region(page, "Chat"), LINE);
  await see(page.getByRole("banner"), NAME);

  const { game: open } = await black.must({ type: "create", public: true });
  await page.goto(server.url);
  for (const list of ["Open games", "Live games", "Your move"]) await see(region(page, list), NAME);
  await assertNoMarkup();
  await page.goto(`${server.url}/g/${open}`);
  await see(page.getByRole("heading"), NAME);
  await assertNoMarkup();
});

test("a name that the server refuses is explained", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  await page.getByRole("button", { name: /^Playing as/ }).click();
  await page.getByLabel("Your name").fill("n".repeat(33));
  await button(page, "Save").click();
  assert.match(await page.getByRole("dialog").getByRole("alert").textContent(), /32/);
  assert.match(page.faults.pop(), /is no ClientMessage/);
});

test("players do not see what spectators say during the game", async (t) => {
  const server = await startServer(t);
  const { page, game, black } = await browserGame(t, server);
  const spectator = await visit(t, page.url());
  await say(spectator, "Play e3");
  await see(region(spectator, "Chat").getByRole("log"), "Play e3");
  await page.reload();
  await black.must({ type: "chat", game, text: "Hello" });
  await see(region(page, "Chat"), "Hello");
  assert.equal(await page.getByText("Play e3").count(), 0);
});

test("on a phone, a message shows without scrolling down to the chat", async (t) => {
  const server = await startServer(t);
  const { page, game, black } = await browserGame(t, server, PHONE);
  await black.must({ type: "chat", game, text: "Good luck" });
  await see(page.getByRole("alert"), "Boris: Good luck");
});

test("the page's policy stops inline script, and these tests notice", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, server.url);
  const reported = page.waitForEvent("console", (message) => message.text().startsWith("CSP: script-src"));
  const ran = await page.evaluate(() => {
    document.body.append(Object.assign(document.createElement("script"), { text: "window.ran = true" }));
    return window.ran;
  });
  await reported;
  assert.equal(ran, undefined);
  assert.ok(page.faults.splice(0).length > 0);
});

test("messages and reasons from a newer server do no harm", async (t) => {
  const server = await startServer(t);
  const { page, wire, game, black } = await browserGame(t, server, { wired: true });
  wire.toBrowser({ type: "weather", game, outlook: "fine" });
  await play(page, "e3");
  await seeSquare(page, "e3, white, last move");
  const state = await black.next("state", ({ ply }) => ply === 1);
  await see(page, "White plays e3");
  const result = { winner: null, reason: "rain", score: { black: 32, white: 32 } };
  wire.toBrowser({
    ...state,
    version: state.version + 1,
    status: "finished",
    turn: null,
    legal: [],
    result,
    wind: 3,
  });
  await see(region(page, "Status"), "The game is over.");
});
