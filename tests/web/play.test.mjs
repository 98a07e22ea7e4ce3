import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startCli, startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit } from "./browser.mjs";
import {
  boardOf,
  browserGame,
  button,
  chooseColor,
  codeOf,
  fetchJson,
  hear,
  play,
  region,
  see,
  seeHeading,
  seeSquare,
  seeTitle,
  square,
  squaresOf,
  TO_A_PASS,
  WIPEOUT,
} from "./screen.mjs";

after(closeChromium);

const ARGS = { args: ["--no-rate-limits"] };

test("two browsers play a whole game with a pass, then a rematch", async (t) => {
  const server = await startServer(t, ARGS);
  const white = await visit(t, server.url);
  await chooseColor(white, "White");
  await button(white, "Create game").click();
  const black = await visit(t, await white.getByLabel("Invite link").inputValue(), PHONE);
  await button(black, "Play as Black").tap();
  await seeTitle(white, "● Your turn · Othello");
  await seeTitle(black, "White’s turn · Othello");
  const game = codeOf(white);
  const pages = { white, black };

  for (const [ply, name] of squaresOf(TO_A_PASS).entries()) await play(ply % 2 ? black : white, name);
  await Promise.all([
    see(white.locator(".banner"), "You pass"),
    see(black.locator(".banner"), "White passes"),
  ]);
  await see(region(white, "Status"), "You have no legal move and pass. Black plays again.");
  await hear(black, "White has no legal move and passes. You play again.");
  await see(region(black, "Moves"), "White: pass");

  let { state } = await fetchJson(server, game);
  while (state.turn) {
    const [name] = state.legal;
    await play(pages[state.turn], name);
    await seeSquare(state.turn === "white" ? black : white, `${name}, ${state.turn}, last move`);
    ({ state } = await fetchJson(server, game));
  }
  const { winner } = state.result;
  const loser = winner === "white" ? "black" : "white";
  await seeHeading(pages[winner], "You win");
  await seeHeading(pages[loser], "You lose");
  await see(region(white, "Status"), `${state.discs[winner]}–${state.discs[loser]}`);
  assert.deepEqual([await boardOf(white), await boardOf(black)], [state.board, state.board]);

  await button(white, "Rematch").click();
  await button(black, "Accept").tap();
  await see(region(white, "Black"), "you");
  await seeHeading(black, "Your turn");
  assert.notEqual(codeOf(white), game);
  assert.equal(codeOf(white), codeOf(black));
});

test("a browser plays the terminal client", async (t) => {
  const server = await startServer(t, ARGS);
  const cli = startCli(t, ["--server", server.url, "--name", "Terry", "new", "--color", "black"]);
  const [link] = await cli.waitFor(/http:\S+\/g\/\w{8}/);
  const page = await visit(t, link);
  await seeHeading(page, "Terry invites you to play");
  await button(page, "Play as White").click();
  for (const [ply, name] of squaresOf(WIPEOUT).entries()) {
    if (ply % 2) cli.type(name);
    else await play(page, name);
    await hear(page, `plays ${name}`);
  }
  await seeHeading(page, "You win");
  await see(region(page, "Status"), "Black has no discs left. Official score: White 64, Black 0.");
  const [verdict] = await cli.waitFor(/.*\b13\b.*/);
  assert.match(verdict, /White|lose|lost/);
});

test("history steps by buttons, keys and the list, and a tap in the past plays nothing", async (t) => {
  const server = await startServer(t, ARGS);
  const { page, game, advance } = await browserGame(t, server);
  await advance("e3f3g3g2");
  await seeSquare(page, "g2, black, last move");
  await button(page, "Previous move").click();
  await seeSquare(page, "g3, white, last move");
  await page.keyboard.press("ArrowLeft");
  await hear(page, "Move 2 of 4: Black plays f3");
  await page.keyboard.press("Home");
  await seeSquare(page, "e3, empty");
  await button(page, "1 e3, White").click();
  await seeSquare(page, "e3, white, last move");
  await square(page, "c5").click();
  await seeSquare(page, "c5, empty, legal move");
  assert.equal((await fetchJson(server, game)).state.ply, 4);

  await button(page, "First position").click();
  await advance("c5");
  await button(page, "5 c5, White").waitFor();
  await seeSquare(page, "e3, empty");
  await button(page, "Back to the current position").click();
  await seeSquare(page, "c5, white, last move");
});

test("confirm-tap needs a second tap, and hints can be switched off for good", async (t) => {
  const server = await startServer(t, ARGS);
  const { page, game } = await browserGame(t, server);
  await button(page, "Options").click();
  await page.getByLabel("Show legal moves").uncheck();
  await page.getByLabel("Confirm each move").check();
  await page.reload();
  await seeSquare(page, "e3, empty");
  assert.equal(await page.locator(".hint").count(), 0);
  await square(page, "e3").click();
  await square(page, "f4").click();
  await seeSquare(page, "f4, empty, chosen");
  await square(page, "f4").click();
  await hear(page, "White plays f4");
  assert.equal((await fetchJson(server, game)).state.moves, "f4");
});

test("a premove is played when legal, and dropped when not", async (t) => {
  const server = await startServer(t, ARGS);
  const { page, game, reply } = await browserGame(t, server, { options: { premove: true } });
  await play(page, "e3");
  await square(page, "g3").click();
  await seeSquare(page, "g3, empty, premove");
  await reply(1, "f3");
  await hear(page, "White plays g3");
  await square(page, "a1").click();
  await reply(3, "g2");
  await see(page.getByRole("alert"), "Premove a1 is not legal");
  assert.equal((await fetchJson(server, game)).state.moves, "e3f3g3g2");
});

test("moves make a sound until sounds are switched off", async (t) => {
  const server = await startServer(t, ARGS);
  const { page, advance } = await browserGame(t, server);
  await page.evaluate(() => {
    const { start } = OscillatorNode.prototype;
    window.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      window.notes++;
      start.call(this, when);
    };
    window.AudioContext = class extends AudioContext {
      constructor() {
        super();
        window.audio = this;
      }
    };
  });
  await button(page, "Options").click();
  await page.waitForFunction(() => window.audio?.state === "running");
  await advance("e3");
  await page.waitForFunction(() => window.notes === 1);
  await page.getByLabel("Sounds").uncheck();
  await page.keyboard.press("Escape");
  await advance("f3");
  await hear(page, "Black plays f3");
  assert.equal(await page.evaluate(() => window.notes), 1);
});
