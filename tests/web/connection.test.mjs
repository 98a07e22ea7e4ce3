import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium } from "./browser.mjs";
import {
  boardOf,
  browserGame,
  clock,
  fetchJson,
  hear,
  play,
  region,
  see,
  seeHeading,
  seeSquare,
} from "./screen.mjs";

after(closeChromium);

const TIMED = { clock: { initial_ms: 300_000 } };
const movesSent = (wire) => wire.sent.filter(({ type }) => type === "move");
const notice = (page) => page.getByText("Reconnecting…");

test("a reload returns to the same seat and position", async (t) => {
  const server = await startServer(t);
  const { page, reply } = await browserGame(t, server);
  await play(page, "e3");
  await reply(1, "f3");
  await seeHeading(page, "Your turn");
  const before = await boardOf(page);
  await page.reload();
  await seeSquare(page, "g3, empty, legal move");
  assert.equal(await boardOf(page), before);
});

for (const signal of ["SIGTERM", "SIGKILL"]) {
  test(`the game goes on after ${signal} and a restart, with a move made meanwhile`, async (t) => {
    const server = await startServer(t);
    const { page, game, black, advance } = await browserGame(t, server, { game: TIMED });
    await advance("e3f3");
    await seeSquare(page, "f3, black, last move");
    await server.stop(signal);
    await notice(page).waitFor();
    await play(page, "g3");
    await server.start();
    await notice(page).waitFor({ state: "detached" });
    await hear(page, "White plays g3");

    const returned = await connect(t, server, { token: black.welcome.token });
    await returned.must({ type: "join", game });
    await returned.must({ type: "move", game, square: "g2" });
    await seeSquare(page, "g2, black, last move");
    assert.equal((await fetchJson(server, game)).state.moves, "e3f3g3g2");
  });
}

test("clocks that wait after a restart say so", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server, { game: TIMED });
  await advance("e3f3g3");
  await server.restart();
  await see(region(page, "Status"), "The server restarted.");
  assert.equal(await page.locator(".clock.running").count(), 0);
});

test("a pause for storage is explained", async (t) => {
  const server = await startServer(t);
  const { page, wire, black } = await browserGame(t, server, { wired: true });
  wire.toBrowser({ ...(await black.latest("room")), paused: "storage" });
  await see(region(page, "Status"), "the server cannot save moves");
});

test("a move whose answer was lost is not sent again", async (t) => {
  const server = await startServer(t);
  const { page, wire, reply } = await browserGame(t, server, { wired: true });
  wire.down = () => false;
  await play(page, "e3");
  await reply(1, "f3");
  wire.down = ({ type }) => {
    if (type === "welcome") wire.down = () => true;
    return type === "welcome";
  };
  await wire.cut();
  await seeSquare(page, "f3, black, last move");
  assert.equal(movesSent(wire).length, 1);
});

test("a connection that dies silently is noticed, and the move that it swallowed arrives", async (t) => {
  const server = await startServer(t);
  const { page, wire, game } = await browserGame(t, server, { wired: true, fakeTime: true });
  wire.up = ({ type }) => {
    if (type === "hello") wire.up = () => true;
    return type === "hello";
  };
  await play(page, "e3");
  await seeSquare(page, "e4, white");
  assert.equal((await fetchJson(server, game)).state.ply, 0);
  await page.clock.runFor(6500);
  await hear(page, "White plays e3");
  const [first, second, ...more] = movesSent(wire);
  assert.deepEqual([second.square, second.version, more], ["e3", first.version, []]);
});

test("a tap shows at once, and is put right when the server refuses it", async (t) => {
  const server = await startServer(t);
  const { page, wire } = await browserGame(t, server, { wired: true });
  const before = await boardOf(page);
  const held = new Promise((resolve) => {
    wire.up = (message) => message.type !== "move" || resolve(message);
  });
  await play(page, "e3");
  await seeSquare(page, "e3, white, last move");
  wire.toServer({ ...(await held), square: "a1" });
  await see(page.getByRole("alert"), "e3 was not played.");
  assert.equal(await boardOf(page), before);
});

test("an unconfirmed move is sent again after the wait that the server names", async (t) => {
  const server = await startServer(t);
  const { page, wire } = await browserGame(t, server, { wired: true, fakeTime: true });
  wire.up = ({ type, id, game }) => {
    if (type !== "move" || movesSent(wire).length > 1) return true;
    wire.toBrowser({
      type: "error",
      code: "unavailable",
      message: "cannot store",
      retry_after_ms: 30_000,
      game,
      id,
    });
  };
  await play(page, "e3");
  await see(page.getByRole("alert"), "e3 is not confirmed yet.");
  assert.equal(movesSent(wire).length, 1);
  await page.clock.fastForward(30_000);
  await hear(page, "White plays e3");
});

test("clocks count from a deadline, and are corrected when the tab returns", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server, { game: TIMED, fakeTime: true });
  await see(page, "Clocks start once both have moved.");
  await advance("e3f3");
  await page.locator(".clock.running").waitFor();
  // Like a sleeping tab: two minutes pass, and each timer fires once.
  await page.clock.fastForward(120_000);
  await see(clock(page, "White"), /^(3:00|2:5\d)$/);
  assert.equal(await clock(page, "Black").textContent(), "5:00");
  // The server's own time did not jump.
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await see(clock(page, "White"), /^(5:00|4:[3-5]\d)$/);
});

test("a fallen flag ends the game", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server, { game: { clock: { initial_ms: 1000 } } });
  await advance("e3f3");
  await see(region(page, "Status"), "White ran out of time.");
  assert.equal(await clock(page, "White").textContent(), "0:00.0");
});
