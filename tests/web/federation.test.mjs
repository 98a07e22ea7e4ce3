// A federation's tournament, as its staff and players run it on a laptop and on phones.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { listedPlayer, playerList, realEvent, SHORTEST_GAME } from "../support/federation.mjs";
import { register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, PHONE, visit, visitAs } from "./browser.mjs";
import { agree, button, link, play, region, see, seeHeading, squaresOf } from "./screen.mjs";

after(closeChromium);

const fileOf = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
const searchHasFocus = (page) => page.getByLabel("A few letters").and(page.locator(":focus")).waitFor();
const pagesOf = async (page) =>
  (await page.pdf({ preferCSSPageSize: true })).toString("latin1").match(/\/MediaBox \[[^\]]*\]/g);

test("picking a player again keeps the rating that the director gave them", async (t) => {
  const server = await startServer(t);
  const page = await visitAs(t, await register(t, server, "Dee"), `${server.url}/tournaments`);
  await page.getByLabel("Name", { exact: true }).fill("National");
  await page.getByRole("radio", { name: "On real boards", exact: true }).check();
  await button(page, "Create tournament").click();
  await button(page, "Federation players").click();
  await page.getByLabel("Load joueurs.txt").setInputFiles(fileOf("joueurs.txt", playerList(10)));
  await searchHasFocus(page);
  await page.keyboard.type(`${listedPlayer(0).wof_id}\n`);
  await see(page, "Players so far: 1");
  await page.keyboard.press("Escape");
  await page.getByRole("button", { name: /^Edit / }).click();
  await page.getByLabel("Rating", { exact: true }).fill("1234");
  await page.keyboard.press("Enter");
  await see(page, "seeded at 1234");
  await button(page, "Federation players").click();
  await searchHasFocus(page);
  await page.keyboard.type(`${listedPlayer(0).wof_id}\n`);
  await see(page, "has entered already");
  await page.keyboard.type(`${listedPlayer(1).wof_id}\n`);
  await see(page, "Players so far: 2");
  await page.keyboard.press("Escape");
  await see(page, "seeded at 1234");
});

test("a listed player takes their place by their own link, and nobody by their name", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  await dee.must({
    type: "create_tournament",
    name: "Online",
    clock: { initial_ms: 600_000, increment_ms: 0 },
  });
  const { tournament } = await dee.next("tournament");
  await dee.must({ type: "add_entrants", tournament, entrants: [{ name: "Ana Belmor", wof_id: 59001 }] });
  await dee.must({ type: "staff", tournament });
  const [{ key }] = (await dee.latest("staff")).keys;
  const page = await visit(t, `${server.url}/t/${tournament}`, PHONE);
  await page.getByLabel("Your name").fill("Ana Belmor");
  await button(page, "Enter the tournament").click();
  await see(page, "ask the director for your personal link");
  await page.goto(`${server.url}/t/${tournament}/report#${key}`);
  await see(page, "take this place");
  await assertAccessible(page, "a personal link before the start");
  await button(page, "Enter the tournament").click();
  await button(page, "Withdraw").waitFor();
  await see(page, "59001");
});

test("24 players go from the list through seven rounds and finals to the rating file, by keyboard", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  const page = await visitAs(t, dee, `${server.url}/tournaments`);
  const { keyboard } = page;
  await page.getByLabel("Name", { exact: true }).fill("National");
  await page.getByLabel("Rounds", { exact: true }).fill("7");
  for (const name of ["On real boards", "4"]) await page.getByRole("radio", { name, exact: true }).check();
  await page.getByLabel("Third place").check();
  await button(page, "Create tournament").click();

  await button(page, "Federation players").click();
  await page.getByLabel("Load joueurs.txt").setInputFiles(fileOf("joueurs.txt", playerList(30_000)));
  await see(page, "The list has 30,000 players");
  await searchHasFocus(page);
  await keyboard.type("baba\n");
  await see(page, "Nobody was added for “baba”");
  await page.getByRole("listbox").getByRole("option").first().waitFor();
  await assertAccessible(page, "the search");
  await page.getByLabel("A few letters").fill("");
  for (let number = 0; number < 23; number++) await keyboard.type(`${listedPlayer(number).wof_id}\n`);
  await see(page, "Players so far: 23");
  await page.getByText("A newcomer, or someone").click();
  await page.getByLabel("Family name").fill("Ødegård");
  await page.getByLabel("Given name").fill("Zoë");
  await keyboard.press("Enter");
  await see(page, "Players so far: 24");
  await keyboard.press("Escape");
  await button(page, "Start").click();

  const seats = region(page, "Draft").locator(".seat");
  const first = await seats.nth(0).locator("bdi").innerText();
  await seats.nth(0).click();
  await seats.nth(3).click();
  await seats.nth(3).getByText(first).waitFor();
  await assertAccessible(page, "a draft");

  for (const [round, boards] of [1, 2, 3, 4, 5, 6, 7]
    .map((number) => [`Round ${number}`, 12])
    .concat([
      ["Finals", 2],
      ["Finals", 2],
    ])) {
    await seeHeading(page, `Draft: ${round}`);
    await button(page, "Publish").press("Enter");
    await page.locator("[name=which]:focus").waitFor();
    if (round === "Round 1") {
      await assertAccessible(page, "the entry of results");
      // The slips come in any order, and one is read by its winner's name.
      await keyboard.type(`${first}\n50\n12\n64f\n1\n`);
      await keyboard.type("65\n");
      await see(page, "Not saved: discs are from 0 to 64");
      await keyboard.type("40\nde\n");
      await see(page, "Not saved: that could be");
      await see(region(page, "Pairings"), "40–24");
      await keyboard.type("1\n41\n");
      await see(page, "save again to replace 40–24");
      await keyboard.type(`\n${"\n40\n".repeat(9)}`);
    } else {
      await keyboard.type("\n40\n".repeat(boards));
    }
  }
  await see(page, " wins");
  await assertAccessible(page, "the bracket");
  await see(await visit(t, `${page.url()}/wall`), "Third place");

  await button(page, "Rating file").click();
  await see(page, "“Zoë Ødegård” has no country.");
  await page.getByLabel("Country in which").fill("France");
  await keyboard.press("Enter");
  await button(page, "Download anyway").waitFor();
  await keyboard.press("Escape");
  await button(page, "Edit Zoë Ødegård").click();
  await page.getByLabel("Country (such").fill("nor");
  await keyboard.press("Enter");
  await page.locator("dialog").waitFor({ state: "detached" });
  await button(page, "Rating file").click();
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  assert.match(download.suggestedFilename(), /^\d{8}_National\.ELO$/);
  const file = readFileSync(await download.path(), "utf8");
  assert.match(file, /%_% \+140000, ODEGARD, Zoe, NOR, /);
  assert.match(file, /\(14\)<\(50\) {2}50000 B/);
  assert.equal(file.match(/ B\n/g).length, 7 * 12 + 4 - 1, "the forfeit has no line");

  const url = page.url();
  for (const [sheet, ready, count] of [
    ["boards&round=1", "tbody tr >> nth=11", 1],
    ["names&round=1", "tbody tr >> nth=23", 1],
    ["sheets&round=1", ".score-sheet >> nth=11", 3],
    ["blank", ".score-sheet", 1],
    ["standings", "tbody tr >> nth=23", 1],
    ["cross", "tbody tr >> nth=23", 1],
    ["cards", ".player-card >> nth=23", 2],
  ]) {
    await page.goto(`${url}/print?sheet=${sheet}`);
    await page.locator(ready).first().waitFor();
    const pages = await pagesOf(page);
    assert.equal(pages.length, count, sheet);
    assert.match(pages[0], /0 0 59[45][.\d]* 84[12]/, "A4");
  }
  await assertAccessible(page, "paper");

  await page.goto(`${server.url}/tournaments`);
  await button(page, "Read .ELO files").click();
  page.expectedStatuses.push(400);
  await page
    .getByLabel("Choose files")
    .setInputFiles([fileOf("a.ELO", file), fileOf("b.ELO", "1 > 2\nDear all")]);
  await see(page, "Line 2 is neither a game nor a player");
  await link(page, "Open this tournament").click();
  await see(region(page, "Finals"), "Third place");
});

test("phones enter a result, report one, and relay a game that the wall follows", async (t) => {
  const server = await startServer(t);
  const { director, ask, news, url } = await realEvent(t, server, 6, { rounds: 2, drafts: true });
  await ask("direct_tournament", { action: "start" });
  await ask("draft", { action: "publish" });
  const desk = await visitAs(t, director, url);
  await button(desk, "Staff").click();
  await desk.getByLabel("A scorer’s name").fill("Sam");
  await desk.keyboard.press("Enter");
  await desk.getByLabel("May relay moves").click();
  await desk.locator("dialog input:checked").waitFor();
  await assertAccessible(desk, "the staff");
  const scorer = await visit(t, await desk.getByLabel("The link of Sam").inputValue(), PHONE);
  await desk.keyboard.press("Escape");

  await link(scorer, "Relay").first().tap();
  const wall = await visit(t, `${url}/wall`);
  await play(scorer, "f5");
  await play(scorer, "f6");
  await wall.getByRole("img", { name: /White 3, Black 3/ }).waitFor();
  await assertAccessible(scorer, "a relay");
  await button(scorer, "Undo").tap();
  for (const square of squaresOf(SHORTEST_GAME).slice(1)) await play(scorer, square);
  await button(scorer, "Save the result 64–0").tap();
  await link(scorer, "Review").waitFor();
  await link(scorer, "Open").tap();

  // The director is quicker, and the scorer's figure does not replace theirs unseen.
  await button(scorer, "Board 2").tap();
  await scorer.locator("[name=white]").fill("30");
  await ask("set_result", { round: 1, board: 2, score: { black: 0, white: 64 } });
  await see(scorer, "This board has the result 0–64");
  await button(scorer, "Save").tap();
  await see(scorer, "Board 2 was not saved as 34–30.");
  await assertAccessible(scorer, "a scorer's page");

  await ask("staff");
  const keys = new Map((await director.latest("staff")).keys.map(({ player, key }) => [player, key]));
  const { black, white } = (await news()).pairings.boards[2];
  const [one, other] = [
    await visit(t, `${url}/report#${keys.get(white)}`, PHONE),
    await visit(t, `${url}/report#${keys.get(black)}`, PHONE),
  ];
  await one.getByLabel("Your discs").fill("44");
  await button(one, "Report").tap();
  await see(other, "Your opponent reports: you 20");
  await assertAccessible(other, "a player's page");
  await other.getByRole("button", { name: /^Agree to 20 for you, 44 for/ }).tap();
  await see(one, "The result: you 44");

  await desk.goto(`${url}/board?round=1&board=2`);
  await button(desk, "Attach a transcript").click();
  await desk.getByLabel("The moves, such as").fill(SHORTEST_GAME);
  await button(desk, "Check and attach").click();
  await see(desk, "The moves end with Black 64, White 0");
  await agree(desk, "Cancel");
  await desk.getByLabel("The moves, such as").fill("c5e6f5c6d7c4b5d6d3");
  await button(desk, "Check and attach").press("Enter");
  await link(desk, "Review").press("Enter");
  await desk.locator(".graph").waitFor();

  await other.goto(url);
  await button(other, "Log").tap();
  await see(other, "as both players report");
  await see(other, "scorer Sam");
  await assertAccessible(other, "the log");
  await ask("set_staff", { name: "Sam", remove: true });
  await scorer.reload();
  await seeHeading(scorer, "This link does not work");
});
