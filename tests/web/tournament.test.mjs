import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, PHONE, visit } from "./browser.mjs";
import { agree, button, link, play, region, see, seeHeading, squaresOf, WIPEOUT } from "./screen.mjs";

after(closeChromium);

async function downloaded(page, click) {
  const [download] = await Promise.all([page.waitForEvent("download"), click()]);
  return readFileSync(await download.path(), "utf8");
}

test("a small event is directed and played, online and on a real board", async (t) => {
  const server = await startServer(t);
  const director = await visit(t, `${server.url}/tournaments`, {
    token: (await register(t, server, "Dee")).welcome.token,
  });
  await director.getByLabel("Name", { exact: true }).fill("<i>Club night");
  await director.getByLabel("Rounds", { exact: true }).fill("2");
  await assertAccessible(director, "the form");
  await button(director, "Create tournament").click();
  await seeHeading(director, "<i>Club night");
  const url = director.url();

  const players = {};
  for (const name of ["Ann", "Bob"]) {
    const page = await visit(t, server.url, PHONE);
    await page.getByLabel("Game code or link").fill(name === "Ann" ? url : url.slice(-8).toLowerCase());
    await button(page, "Join").click();
    await page.getByLabel("Your name").fill(name);
    await button(page, "Enter the tournament").click();
    await see(page, "You are in.");
    players[name] = page;
  }
  const { Ann: ann, Bob: bob } = players;
  await button(director, "Add players").click();
  const roster = Buffer.from("Name;Rating\r\nZo\xeb;1900\r\n=Cy, Jr;\r\n", "latin1");
  await director
    .getByLabel("Or a roster")
    .setInputFiles({ name: "roster.csv", mimeType: "text/csv", buffer: roster });
  await director.getByRole("button", { name: /^Zoë Western/ }).click();
  await see(director, "roster.csv has 2 players.");
  await button(director, "Add").click();
  await see(region(director, "Standings"), "Zoë");
  await assertAccessible(director, "an event before its start");
  const wall = await visit(t, `${url}/wall`);
  await wall.getByRole("img", { name: /QR/ }).waitFor();
  await button(director, "Start").click();
  await button(director, "Pause after this round").click();

  // The seeds are Zoë, Ann, Bob and Cy, so the guests first meet those at the real boards.
  for (const [board, field, discs] of [
    [1, "Bob (White)", "40"],
    [2, "Ann (White)", "33"],
  ]) {
    await button(director, `Result of board ${board}`).click();
    await director.getByLabel(field).fill(discs);
    await button(director, "Save result").click();
  }
  await see(bob, "paused by the director");
  await button(director, "Resume").click();

  await Promise.all([ann, bob].map((page) => see(page, /\d+ s for the first move/)));
  assert.equal(await button(ann, "Abort").count(), 0);
  const annIsWhite = (await region(ann, "White").textContent()).includes("Ann");
  const [white, black] = annIsWhite ? [ann, bob] : [bob, ann];
  for (const [ply, name] of squaresOf(WIPEOUT).entries()) {
    await play(ply % 2 ? black : white, name);
    if (ply === 0) await wall.getByRole("img", { name: "White 4, Black 1" }).waitFor();
  }
  await assertAccessible(wall, "the wall");
  await see(black, "1 board still playing");
  await assertAccessible(director, "a round");
  await button(director, "Result of board 2").click();
  await button(director, "Neither came").click();
  await agree(director, "Score 0–0");
  await link(white, "Standings").click();
  await see(white, `Finished · ${annIsWhite ? "Ann" : "Bob"} wins`);
  await button(white, "Earlier round").click();
  await see(region(white, "Pairings"), "24–40");
  assert.equal(await white.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

  const csv = await downloaded(director, () => button(director, "Standings as CSV").click());
  assert.match(csv, /^\ufeffRank,Name.*\r\n1,"(Ann|Bob)",2,.*"'=Cy, Jr",0,/s);
  await button(director, "Games with moves").click();
  await director.getByLabel("PGN").check();
  assert.match(
    await downloaded(director, () => button(director, "Download").click()),
    /\[Event "<i>Club night"\].*\[Round "2"\]/s,
  );
});

test("a member is invited from the home page, and the director hears of too many rounds", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  const { token } = (await register(t, server, "Mia")).welcome;
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  await dee.must({ type: "add_entrants", tournament, entrants: [{ name: "@Mia" }, { name: "Cy" }] });
  const director = await visit(t, `${server.url}/t/${tournament}`, { token: dee.welcome.token });
  await see(director.getByRole("list", { name: "Invited" }), "Mia");
  await assertAccessible(director, "an open invitation");

  const mia = await visit(t, server.url, { token, ...PHONE });
  await link(mia, "Cup").click();
  await button(mia, "Accept").click();
  await see(mia, "You are in.");
  await button(director, "Start with 1 round").click();
  await see(mia, "Round 1 of 1");
});

test("a roster is shown before it is added, with columns to choose, and goes in whole", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  const page = await visit(t, `${server.url}/t/${tournament}`, { token: dee.welcome.token, ...PHONE });
  const choose = (text) =>
    page
      .locator("input[type=file]")
      .setInputFiles({ name: "r.csv", mimeType: "text/csv", buffer: Buffer.from(text) });
  const players = region(page, "Players to add");
  await button(page, "Add players").click();
  await page.getByLabel("One a line").fill("Ann Lee 1650\n@nobody");
  await see(players, /Ann Lee\s*1650/);

  await choose("Name,Nick,Elo,Blitz\nAnn,Annie,1650,1500\nAnn,Nan,1400,1700\nTotal,,,\n");
  await see(page, /Line 3 of the roster: .Ann. is on line 2 too/);
  assert.ok(await button(page, "Add").isDisabled());
  await page.getByRole("combobox", { name: /^Names/ }).selectOption({ label: "Nick: Annie" });
  await see(players, /Nan\s*1400/);
  await page.getByRole("combobox", { name: /^Ratings/ }).selectOption({ label: "Blitz: 1500" });
  await see(players, /Nan\s*1700/);
  await see(page, "Line 4: “Total” is left out as a total.");
  await assertAccessible(page, "a roster");
  await page.keyboard.press("Escape");
  await button(page, "Add players").click();
  await see(players, /Ann Lee\s*1650/);
  await page.getByLabel("One a line").fill("");
  await choose("Ann\nANN\n");
  await button(page, "Edit as a list").click();
  await page.locator("textarea:focus").waitFor();
  assert.equal(await page.getByLabel("One a line").inputValue(), "Ann\nANN\n");

  const names = Array.from({ length: 511 }, (_, number) => `${"井".repeat(29)}${number}`);
  await choose([...names, "@nobody"].join("\n"));
  await see(page, "r.csv has 512 players.");
  await button(page, "Add").click();
  await page.getByRole("alert").filter({ hasText: "Nobody was added" }).waitFor();
  assert.equal(
    (await (await fetch(`${server.url}/api/v1/tournaments/${tournament}`)).json()).entrant_count,
    0,
  );
  await choose(names.join("\n"));
  await see(page, "r.csv has 511 players.");
  assert.equal(await page.getByText("Nobody was added").count(), 0);
  await button(page, "Add").click();
  await see(region(page, "Standings"), names[510]);
});
