// Exporting games, and replaying those that were played elsewhere.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test, { after } from "node:test";
import { startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";
import { assertAccessible, closeChromium, LAN_HOST, PHONE, visit } from "./browser.mjs";
import {
  boardOf,
  browserGame,
  button,
  codeOf,
  fetchJson,
  region,
  see,
  seeHeading,
  WIPEOUT,
} from "./screen.mjs";

after(closeChromium);

const choose = (page, name) => page.getByRole("radio", { name, exact: true }).check();
const about = (page) => region(page, "About this game");

async function download(page) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  return [file.suggestedFilename(), readFileSync(await file.path(), "utf8")];
}

async function paste(page, text) {
  await page.getByRole("textbox").fill(text);
  await button(page, "Open").click();
}

test("a game names its opening at every step, and says in which orientation it is copied", async (t) => {
  const server = await startServer(t);
  const { page, game, advance } = await browserGame(t, server, {
    permissions: ["clipboard-read", "clipboard-write"],
  });
  await advance("e3f5c6c5d6");
  await see(about(page), "Opening: Tiger");
  await page.keyboard.press("ArrowLeft");
  await see(about(page), "Opening: Perpendicular");

  await button(page, "Export").click();
  for (const [orientation, words, moves] of [
    ["Standard", "Copied in standard orientation, Black first.", "d3c5f6f5e6"],
    ["As played", "Copied as played.", "e3f5c6c5d6"],
  ]) {
    await choose(page, orientation);
    await button(page, "Copy").click();
    await see(page, words);
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), moves);
  }
  await assertAccessible(page, "the export dialog");
  await choose(page, "GGF");
  const [name, text] = await download(page);
  assert.equal(name, `othello-${game}.ggf`);
  assert.match(text, /PB\[Boris\]PW\[Wanda\].*W\[e3\]B\[f5\]/);
});

test("the home page downloads all of one's games, and a finished game can be played on from any move", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server);
  await advance(WIPEOUT);
  await seeHeading(page, "You win");
  await button(page, "Previous move").click();
  await button(page, "Play from here").click();
  await button(page, "Create game").click();
  await see(page, "Scan it");
  assert.equal(
    (await fetchJson(server, codeOf(page))).state.board,
    replay("white", WIPEOUT.slice(0, -2)).board,
  );

  await page.goto(server.url);
  await button(page, "Download all").click();
  await choose(page, "As played");
  assert.deepEqual(await download(page), ["othello-games.txt", `${WIPEOUT}\n`]);
});

test("a pasted game replays on a phone, survives a reload, can be linked to, and starts a match", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `http://${LAN_HOST}:${server.port}`, PHONE);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("link", { name: /^Study/ }).click();
  await page.locator('a[href="/replay"]').click();
  await paste(page, "1. f5 d6 2. a1");
  await see(page.getByRole("alert"), "move 3: a1 flips no disc for Black");
  await assertAccessible(page, "the import page");

  const name = "<img src=x onerror=alert(1)>";
  await paste(page, `[Black "${name}"]\n1. F5 D6 2. C3 D3 3. C4`);
  await see(about(page), "Opening: Tiger");
  await page.reload();
  await see(region(page, "Black"), name);
  assert.equal(await boardOf(page), replay("black", "f5d6c3d3c4").board);
  await assertAccessible(page, "a replay");

  const friend = await visit(t, page.url());
  await see(about(friend), "Opening: Tiger");
  await button(friend, "Export").click();
  await choose(friend, "SGF");
  assert.match((await download(friend))[1], /;B\[f5\];W\[d6\]/);

  await button(page, "Previous move").click();
  await see(about(page), "Opening: Perpendicular");
  await button(page, "Play from here").click();
  await assertAccessible(page, "the dialog for playing on");
  await button(page, "Create game").click();
  await see(page, "Scan it");
  const { room } = await fetchJson(server, codeOf(page));
  assert.equal(room.settings.position, `${replay("black", "f5d6c3d3").board} X`);
  await page.goBack();
  await see(region(page, "Black"), name);
});

test("dropped files list their games, with WTHOR's names, and none counts as played here", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}/replay`);
  const header = (games, names) => [20, 25, 1, 1, games, 0, 0, 0, names, 0, 232, 7, 8, 0, 0, 0];
  const padded = (bytes, size) => [...bytes, ...Array(size - bytes.length).fill(0)];
  const files = {
    "games.wtb": [...header(1, 0), ...padded([0, 0, 0, 0, 0, 0, 40, 0, 56, 64], 68)],
    "WTHOR.JOU": [...header(0, 1), ...padded([...Buffer.from("Zoë", "latin1")], 20)],
    "club.csv": [...Buffer.from("black,moves\nAnn,f5f6\nBo,f5f5\n")],
  };
  await button(page, "Open").waitFor();
  const dataTransfer = await page.evaluateHandle((all) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of Object.entries(all))
      transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, files);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await seeHeading(page, "2 games");
  await see(page.getByRole("alert"), "club.csv: game 2 (line 3), move 2: f5 is taken.");
  await assertAccessible(page, "a list of imported games");

  await page.getByRole("searchbox").fill("zoë");
  await seeHeading(page, "1 of 2 games");
  await page.getByRole("button", { name: /Zoë/ }).click();
  await seeHeading(page, "Black wins");
  await page.goBack();
  await page.reload();
  await seeHeading(page, "1 of 2 games");

  const games = await page.evaluate(async () => {
    const { token } = JSON.parse(localStorage.getItem("othello.identity"));
    return (await fetch("/api/v1/me/games.txt", { headers: { Authorization: `Bearer ${token}` } })).text();
  });
  assert.equal(games, "");
});

test("a file in another encoding costs one tap, and what was assumed is said", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}/replay`, PHONE);
  const headers = [];
  page.on("request", (request) => headers.push(...Object.keys(request.headers())));
  const buffer = Buffer.from("Black,Round,Moves\n\x8d\x5d\x8f\x5c,3,f5d6\n", "latin1");
  await page.getByLabel("Choose files").setInputFiles({ name: "club.csv", mimeType: "text/csv", buffer });
  await see(page, "does not say which encoding");
  await assertAccessible(page, "the encodings");
  await page.getByRole("button", { name: /^江十 Japanese/ }).click();
  await seeHeading(page, "江十 against White");
  await see(about(page), "Round 3");
  await see(about(page), "club.csv: The moves are taken from column 3, “Moves”.");
  assert.ok(headers.includes("othello-token") && !headers.includes("authorization"));

  await page.goto(`${server.url}/replay`);
  await paste(page, "(;GM[2]CA[Shift_JIS]PB[森川];B[f5])");
  await seeHeading(page, "森川 against White");
});
