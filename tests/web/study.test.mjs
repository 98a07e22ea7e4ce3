// The analysis board, studies, the explorer, puzzles, drills and statistics.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { ENDGAME, HALVED_BLUNDER } from "../support/endgame.mjs";
import { addToLibrary, fileOf } from "../support/library.mjs";
import { register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";
import { assertAccessible, closeChromium, newBrowser, PHONE, tapWire, visit, visitAs } from "./browser.mjs";
import {
  agree,
  boardOf,
  browserGame,
  button,
  link,
  play,
  region,
  see,
  seeHeading,
  seeSquare,
  square,
  squaresOf,
} from "./screen.mjs";

after(closeChromium);

/** By the keyboard, which the shield against double taps does not delay. */
const press = (page, name) => button(page, name).press("Enter");

async function playAll(page, moves) {
  for (const name of squaresOf(moves)) await play(page, name);
}

/** Waits until the Variations tab shows that tree, such as "f5 d6 (f6 {a comment})". */
const seeTree = (page, wanted) =>
  page.waitForFunction((text) => {
    const sketch = (box) =>
      [...box.children]
        .map((each) => {
          if (each.matches(".branch")) return `(${sketch(each)})`;
          return each.matches(".comment") ? `{${each.textContent}}` : each.textContent.slice(-2);
        })
        .join(" ");
    const tree = document.querySelector(".tree");
    return tree && sketch(tree) === text;
  }, wanted);

const seeBoard = (page, first, moves) =>
  page.waitForFunction(
    (board) =>
      [...document.querySelectorAll(".board-area .square")]
        .map((each) => ({ black: "X", white: "O", empty: "-" })[each.ariaLabel.split(", ")[1]])
        .join("") === board,
    replay(first, moves).board,
  );

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), press(page, name)]);
  return readFileSync(await file.path());
}

test("variations are tried, promoted, deleted and commented, outlast a reload, and go out and in as PGN", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}/analysis?first=black&tab=variations`);
  await playAll(page, "f5d6c3");
  for (const _ of [1, 2]) await page.keyboard.press("ArrowLeft");
  await playAll(page, "f6e6");
  await page.getByLabel("Comment on move 3, e6").fill("<i>Diagonal</i>");
  await page.keyboard.press("ArrowLeft");
  await seeTree(page, "f5 d6 (f6 e6 {<i>Diagonal</i>}) c3");
  await seeBoard(page, "black", "f5f6e6");

  await press(page, "Make main line");
  await seeTree(page, "f5 f6 (d6 c3) e6 {<i>Diagonal</i>}");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await seeBoard(page, "black", "f5d6");
  await press(page, "Delete from here");
  await seeSquare(page, "d4, white");
  await play(page, "f4");
  await seeTree(page, "f5 f6 (f4) e6 {<i>Diagonal</i>}");
  await press(page, "Undo");
  await page.reload();
  const whole = "f5 f6 (d6 c3) (f4) e6 {<i>Diagonal</i>}";
  await seeTree(page, whole);
  await assertAccessible(page, "the variations");

  const friend = await visit(t, page.url());
  await seeTree(friend, "f5 d6 c3");
  await seeBoard(friend, "black", "f5d6");
  await press(page, "Game");
  await press(page, "Export");
  const pgn = (await download(page, "Download")).toString();
  await press(friend, "Board");
  await press(friend, "Paste a game");
  await friend.getByRole("textbox").fill(pgn);
  await press(friend, "Open");
  await see(friend, "Imported game");
  await press(friend, "Variations");
  await seeTree(friend, whole);
});

test("a position is set up, solved, read with the aids, turned, and saved as pictures", async (t) => {
  const server = await startServer(t);
  const page = await visit(
    t,
    `${server.url}/analysis?position=${ENDGAME.position.replace(" ", "")}&tab=board`,
    PHONE,
  );
  await seeHeading(page, `White can win by ${ENDGAME.score} exact`);
  for (const aid of ["Mobility", "Stable discs", "Parity"])
    await page.getByLabel(new RegExp(`^${aid}`)).check();
  await see(page, "Regions: odd 4, even 1");
  await seeSquare(page, "a1, black, stable");
  await seeSquare(page, "b2, white");
  await page
    .locator('[aria-label^="e8, empty, legal move"][aria-label*="odd region of 1"][aria-label*="leaves"]')
    .waitFor();
  await assertAccessible(page, "the aids");

  await play(page, ENDGAME.best);
  const board = await boardOf(page);
  await press(page, "Half turn");
  await page.waitForURL(/copy=/);
  await page.locator('[aria-label^="d1, white, last move"]').waitFor();
  assert.equal(await boardOf(page), [...board].reverse().join(""));

  await press(page, "Set up a position");
  const dialog = page.getByRole("dialog");
  await press(dialog, "Clear");
  assert.ok(await button(dialog, "Analyse").isDisabled());
  await square(dialog, "a1").click();
  await dialog.getByRole("group", { name: "A tap places" }).getByLabel("White").check();
  await square(dialog, "b1").click();
  await assertAccessible(page, "the editor");
  await press(dialog, "Analyse");
  await page.locator('[aria-label^="c1, empty, legal move, value +64"]').waitFor();

  await page.goto(`${server.url}/replay?tab=board#${HALVED_BLUNDER}&black=%3CAnn%3E&white=Bo`);
  await press(page, "Save a picture");
  assert.equal((await download(page, "Save as PNG")).toString("latin1", 1, 4), "PNG");
  await page.getByLabel("Score sheet").check();
  const sheet = (await download(page, "Save as SVG")).toString();
  assert.match(
    sheet,
    /^<svg xmlns=.*x="53" y="60"[^>]*>60<.*Black: &lt;Ann&gt; · White: Bo.*Black wins 46–18/s,
  );
});

test("a turned copy of a game has its players, result, variations and comments", async (t) => {
  const server = await startServer(t);
  const page = await visit(
    t,
    `${server.url}/replay?move=1&tab=variations#f5d6&black=Ann&result=64-0&reason=resignation`,
  );
  await play(page, "f6");
  await page.getByRole("textbox").fill("Or d6");
  await press(page, "Board");
  await press(page, "Mirror and swap colours");
  await see(region(page, "White"), "Ann");
  await press(page, "Variations");
  await seeTree(page, "c5 e6 (c6 {Or e6})");
  await page.keyboard.press("ArrowUp");
  await seeHeading(page, "White wins");
});

test("a study is saved and shared, and edits on two devices are both kept", async (t) => {
  const server = await startServer(t);
  const ann = await register(t, server, "Ann");
  const laptop = await visitAs(t, ann, `${server.url}/analysis?line=f5d6`);
  await press(laptop, "Save as a study");
  await laptop.getByLabel("Name of the study").fill("Tiger & co");
  await press(laptop, "Save");
  await see(laptop, "A private study by Ann");
  const stranger = await newBrowser(t);
  stranger.expectedStatuses.push(404);
  await stranger.goto(laptop.url());
  await seeHeading(stranger, "Cannot open this study");

  const phone = await visitAs(t, ann, laptop.url(), PHONE);
  phone.expectedStatuses.push(400);
  await play(phone, "c5");
  await play(laptop, "c3");
  await see(laptop, "Your changes are only in this browser");
  await press(laptop, "Save or share");
  await press(laptop, "Save");
  await laptop.getByRole("dialog").waitFor({ state: "detached" });
  await press(phone, "Save or share");
  await phone.getByLabel(/^Shared by link/).check();
  await press(phone, "Save");
  await see(phone, "Those changes have been joined to yours");
  await press(phone, "Save");
  await phone.getByLabel("Link to the study").waitFor();

  await stranger.reload();
  await see(stranger, "A study by Ann, open to anyone with its link.");
  await press(stranger, "Variations");
  await seeTree(stranger, "f5 d6 c3 (c5)");
  await play(laptop, "d3");
  await press(phone, "Delete");
  await agree(phone, "Delete");
  await see(phone, "None yet.");

  laptop.expectedStatuses.push(404);
  await laptop.goto(`${server.url}/study`);
  await region(laptop, "Unsaved, in this browser").getByRole("link", { name: "Tiger & co" }).click();
  await press(laptop, "Open your unsaved version");
  await seeTree(laptop, "f5 d6 c3 d3");
});

test("an older device brings back neither what was deleted nor the study's link, and a save loses nothing typed meanwhile", async (t) => {
  const server = await startServer(t);
  const ann = await register(t, server, "Ann");
  const save = async (path, game) => {
    const headers = { "Othello-Token": ann.welcome.token };
    return (
      await fetch(`${server.url}/api/v1/${path}`, { method: "POST", body: JSON.stringify(game), headers })
    ).json();
  };
  const { study } = await save("studies?name=A&shared=true", {
    moves: "f5d6",
    variations: ["f5f6", "f5f4"],
    comments: { f5: "Secret" },
  });
  const page = await visitAs(t, ann, `${server.url}/s/${study}?line=f5d6`);
  page.expectedStatuses.push(400);
  await play(page, "c3");
  await save(`studies/${study}?shared=false`, { moves: "f5f4", variations: ["f5d6"] });
  await press(page, "Save or share");
  await press(page, "Save");
  await see(page, "Those changes have been joined to yours");

  const held = new Promise((resolve) => page.route(`**/studies/${study}?*`, resolve, { times: 1 }));
  await press(page, "Save");
  const route = await held;
  await page.keyboard.press("Escape");
  await play(page, "d3");
  await route.continue();
  await see(page, "Saved.");
  await page.goto(`${server.url}/s/${study}`);
  await see(page, "A private study by Ann");
  await see(page, "Your changes are only in this browser");
  await press(page, "Variations");
  await seeTree(page, "f5 f4 (d6 c3 d3)");
});

test("the explorer follows the board, opens its games, and is closed for one's own game", async (t) => {
  const server = await startServer(t);
  const { page, advance, game } = await browserGame(t, server);
  await addToLibrary(server, [
    fileOf([
      { moves: "f5d6c3d3", black: "Ann", white: "Bo", year: 2001, score: 40 },
      { moves: "d3c5e6", black: "Cy", white: "Ann", year: 2020, score: 10 },
    ]),
  ]);
  await page.goto(`${server.url}/analysis?line=c5e6&tab=explorer`);
  const explorer = region(page, "Explorer");
  await see(explorer, "2 of 2 games");
  await see(explorer, "Opening: Perpendicular");
  await assertAccessible(page, "the explorer");
  await explorer.getByText("Filter").click();
  await page.getByLabel("To year").fill("2010");
  await page.keyboard.press("Enter");
  await see(explorer, "1 of 2 games");
  await explorer.getByRole("img", { name: "Black wins: 0, draws: 0, White wins: 1" }).click();
  await seeBoard(page, "white", "c5e6f3");
  await explorer.getByRole("link", { name: /e3 · 2001 · played with the other colours/ }).click();
  await see(region(page, "Black"), "Ann");
  await seeBoard(page, "black", "f5d6c3");

  await page.goto(`${server.url}/library?player=ann&color=white`);
  await seeHeading(page, "1 of 2 games");
  await assertAccessible(page, "the library");

  await advance("e3f5");
  await page.goto(`${server.url}/analysis?line=f5d6&tab=explorer`);
  for (const name of ["Explorer", "Status"])
    await region(page, name).locator(`a[href="/g/${game}"]`).waitFor();
  assert.equal(await page.locator(".value, .explored").count(), 0);
});

test("a puzzle is rated once, also over a lost connection, and one that is failed comes back", async (t) => {
  const server = await startServer(t);
  const ann = await register(t, server, "Ann");
  await ann.must({ type: "puzzle", rating: 1000 });
  const page = await newBrowser(t, { token: ann.welcome.token, ...PHONE });
  const wire = await tapWire(page);
  await page.goto(`${server.url}/puzzles?puzzle=${(await ann.latest("puzzle")).puzzle}`);
  await page.locator(".hint").first().waitFor();
  await assertAccessible(page, "a puzzle");
  const lost = new Promise((resolve) => {
    wire.down = ({ type }) => (type === "puzzle_result" ? resolve() || false : type !== "ok");
  });
  await press(page, "Hint");
  await lost;
  wire.down = () => true;
  await wire.cut();
  await see(page, "solved 0, failed 1");

  await link(page, "To repeat · 1").click();
  await see(page, "You have failed it before.");
  for (;;) {
    await page.locator(".hint").or(page.getByText("Solved!")).first().waitFor();
    if (await page.getByText("Solved!").count()) break;
    const mover = (await ann.latest("puzzle")).position.at(-1);
    await ann.must({ type: "evaluate", position: `${await boardOf(page)} ${mover}` });
    const [{ square: best }] = (await ann.latest("evaluation")).values;
    await play(page, best);
    await page.locator(`[aria-label^="${best}, empty"]`).waitFor({ state: "detached" });
  }
  await link(page, "To repeat").waitFor();
  await press(page, "Next");
  await see(page, "No failed puzzle or mistake of yours is waiting.");
});

test("a drill takes any first move, corrects a slip, and goes through a study's lines", async (t) => {
  const server = await startServer(t);
  const ann = await register(t, server, "Ann");
  const page = await visitAs(t, ann, `${server.url}/drills`);
  await page.getByRole("link", { name: /^Tiger/ }).click();
  await play(page, "e3");
  await play(page, "e6");
  await seeHeading(page, "e6 leaves the line");
  await see(page, "It goes on with: c6.");
  await assertAccessible(page, "a drill");
  await playAll(page, "c6d6");
  await see(page, "You needed help with 1 move.");

  const body = "(;GM[2];B[f5](;W[d6];B[c3])(;W[f6];B[e6]))";
  const saved = await fetch(`${server.url}/api/v1/studies?name=Two`, {
    method: "POST",
    body,
    headers: { "Othello-Token": ann.welcome.token },
  });
  await page.goto(`${server.url}/drills?study=${(await saved.json()).study}&color=black`);
  for (const known of [1, 2]) {
    await play(page, "f5");
    const line = await page.getByText(/^f5 (d6|f6)$/).textContent();
    await play(page, line.endsWith("d6") ? "c3" : "e6");
    await see(page, `Lines without a slip: ${known} of 2.`);
    if (known === 1) await press(page, "Next line");
  }
});

test("statistics show results at once, and the discs lost when the engine has been through the games", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server, { ...PHONE, game: { first: "black" } });
  await advance(HALVED_BLUNDER);
  await page.goto(`${server.url}/statistics`);
  await region(page, "By opening")
    .getByRole("row", { name: /White .* 1 Won: 0, drawn: 0, lost: 1/ })
    .waitFor();
  await page
    .getByRole("img", { name: /^Discs lost in each game/ })
    .nth(2)
    .waitFor();
  await assertAccessible(page, "the statistics");
});
