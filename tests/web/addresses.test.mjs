// The address holds where you are, and one box takes whatever leads somewhere.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect, startGame } from "../support/client.mjs";
import { register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, visit } from "./browser.mjs";
import { boardOf, browserGame, button, link, region, see, seeHeading, square, TO_A_PASS } from "./screen.mjs";

after(closeChromium);

const move = (page, number) => region(page, "Moves").getByRole("button", { name: new RegExp(`^${number} `) });
const seeCurrent = (page, number) => move(page, number).and(page.locator("[aria-current]")).waitFor();

// White is ahead in the first and resigns, and Black loses the second on time.
const FILE = `(;GM[Othello]PB[Ann]PW[Bo]TY[8]RE[+64.00:r]BO[8 ---------------------------O*------*O--------------------------- *]B[f5]W[f6]B[e6]W[f4];)
(;GM[Othello]PB[Cy]PW[Di]TI[5:00]TY[8]RE[-64.00:t]BO[8 ---------------------------O*------*O--------------------------- *]B[f5//1]W[d6//2];)`;

test("Back and reload keep an imported file, its review and the move, and a link keeps names and ending", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}/replay`);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "club.ggf", mimeType: "text/plain", buffer: Buffer.from(FILE) });
  await page.getByRole("button", { name: /Ann.*Black wins by resignation/ }).click();
  await link(page, "Review").click();
  await move(page, 2).click();
  await square(page, "d3").click();
  await see(page, "Trying d3.");
  const board = await boardOf(page);
  await page.reload();
  await see(page, "Trying d3.");
  assert.equal(await boardOf(page), board);

  const friend = await visit(t, page.url());
  await see(region(friend, "Black"), "Ann");
  await see(region(friend, "Turning points"), "Black wins by resignation");
  await move(friend, 1).click();
  await seeCurrent(friend, 1);
  assert.equal(await friend.getByText("Trying").count(), 0);

  await page.goBack();
  await page.goBack();
  await page.getByRole("button", { name: /Cy.*White wins on time/ }).click();
  await see(region(page, "Black"), "0:00");
});

test("a game's page keeps the move that is looked at, into its review", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server);
  await advance(TO_A_PASS);
  await black.must({ type: "resign", game });
  await move(page, 3).click();
  await page.reload();
  await seeCurrent(page, 3);
  await link(page, "Review").click();
  await seeHeading(page, "Turning points");
  await seeCurrent(page, 3);
});

test("the box takes codes and links inside a sentence", async (t) => {
  const server = await startServer(t);
  const { game } = await startGame(t, server);
  const dee = await register(t, server, "Dee");
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  const other = await connect(t, server);
  await other.must({ type: "transfer" });
  const page = await visit(t, server.url);
  for (const [text, path] of [
    [`Come and watch: ${server.url}/g/${game}.`, `/g/${game}`],
    [`Tomorrow evening, the code is ${game.toLowerCase()}!`, `/g/${game}`],
    [`(${tournament})`, `/t/${tournament}`],
    [`see ${server.url}/t/${tournament}/wall, please`, `/t/${tournament}/wall`],
    [`${server.url}/u/Dee.`, "/u/Dee"],
    [(await other.latest("transfer_code")).code, "/continue"],
    ["type 7KQ2-M9XD here", "/continue"],
    ["my code is abcd-efgh, thanks", "/continue"],
    ["Invitation: 7KQ2-M9XD-C4TW-80BN", "/register"],
  ]) {
    await page.goto(server.url);
    await page.getByLabel("Game code or link").fill(text);
    await page.keyboard.press("Enter");
    await page.waitForURL(({ pathname }) => pathname === path);
  }

  // A code may be all letters; ordinary words of its length are still passed over.
  await page.goto(server.url);
  await page.getByLabel("Game code or link").fill("Tomorrow or Thursday, the code is kqmxdctw!");
  await page.keyboard.press("Enter");
  await see(page, "There is no game or tournament KQMXDCTW.");

  await page.goto(server.url);
  await page
    .getByLabel("Game code or link")
    .fill((await other.latest("transfer_code")).code.replace("-", ""));
  await page.keyboard.press("Enter");
  await link(page, "Try it as a one-use code").click();
  await button(page, "Continue").click();
  await see(page, `You are playing as ${other.welcome.player.name}.`);
});

test("every public game can be reached, and an unknown address leads home", async (t) => {
  const server = await startServer(t);
  const [host, guest] = [await connect(t, server), await connect(t, server)];
  for (let count = 0; count < 50; count++)
    await guest.must({ type: "join", game: (await host.must({ type: "create", public: true })).game });
  const page = await visit(t, server.url);
  await page.locator('a[href="/games"]').click();
  await button(page, "Show more").click();
  await page.locator('main a[href^="/g/"]').nth(49).waitFor();

  assert.equal((await page.goto(`${server.url}/no/such/page`)).status(), 404);
  await seeHeading(page, "Nothing here");
  await page.locator('main a[href="/"]').waitFor();
  assert.match(page.faults.pop(), /404/);
});
