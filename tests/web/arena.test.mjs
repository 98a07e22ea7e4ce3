import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit, visitAs } from "./browser.mjs";
import { createArena, createEvent, direct, nextGame, playInLeague } from "./events.mjs";
import { agree, button, codeOf, link, region, see, seeHeading } from "./screen.mjs";

after(closeChromium);

test("an arena is made and played: a result stays to be read, and a podium ends it", async (t) => {
  const server = await startServer(t);
  const director = await visitAs(t, await register(t, server, "Dee"), `${server.url}/tournaments`);
  await director.getByLabel("Name", { exact: true }).fill("Lunch arena");
  await director.getByLabel("Arena").check();
  await director.getByLabel("Minutes that it lasts").fill("20");
  await button(director, "Create tournament").click();
  await see(director, "Arena · 20 minutes · 3+2");
  const url = director.url();
  const tournament = url.slice(-8);
  const wall = await visit(t, `${url}/wall`);
  await wall.getByRole("img", { name: /QR/ }).waitFor();
  await button(director, "Start").click();

  const ann = await visit(t, url, { fakeTime: true, ...PHONE });
  await ann.getByLabel("Your name").fill("Ann");
  await button(ann, "Enter the tournament").click();
  await see(ann, "Looking for your next opponent…");
  const bob = await connect(t, server, { name: "Bob" });
  await bob.must({ type: "enter", tournament });
  const first = await nextGame(bob, tournament);
  await see(region(ann, "Status"), /19:\d\d left in the arena/);
  await see(wall.locator(".wall-boards"), "Ann");

  // While the page's time stands still, the next game begins and does not take the result away.
  await ann.clock.pauseAt((await ann.evaluate(() => Date.now())) + 1000);
  await bob.must({ type: "resign", game: first });
  const second = await nextGame(bob, tournament);
  await ann.getByRole("link", { name: /^Other game/ }).waitFor();
  await seeHeading(ann, "You win");
  assert.equal(codeOf(ann), first);
  assert.equal(await ann.evaluate(() => document.elementFromPoint(200, 600).className), "tap-shield");
  await ann.clock.runFor(3000);
  await ann.clock.resume();
  await ann.waitForURL(`**/g/${second}`);

  await see(ann, "Rank 1 of 2 · 2 points");
  await button(ann, "Pause").click();
  await see(ann, "Paused: no new opponent follows.");
  await bob.must({ type: "resign", game: second });
  await see(ann, "4 points · on a streak");
  await link(ann, "Standings").click();
  await button(ann, "Play on").waitFor();
  await button(region(ann, "Standings"), "Bob").click();
  await see(ann, "0 won, 0 drawn, 2 lost");
  assert.equal(await button(ann, "Disqualify").count(), 0);

  await button(director, "Bob").click();
  await button(director, "Disqualify").click();
  await agree(director, "Disqualify");
  await director.getByText("Disqualified: 1").click();
  await button(director, "Bring back Bob").click();
  await see(region(director, "Standings"), "Bob");
  await button(director, "Finish now").click();
  await agree(director, "Finish now");
  for (const page of [director, wall]) await see(page.getByRole("list", { name: "Podium" }), "Ann");
});

test("in a large arena, one's own row is on every page of the standings", async (t) => {
  const server = await startServer(t);
  const tournament = await createArena(await register(t, server, "Dee"));
  let last;
  for (let number = 1; number <= 22; number++) {
    last = await connect(t, server, { name: `Player ${number}` });
    await last.must({ type: "enter", tournament });
  }
  const page = await visitAs(t, last, `${server.url}/t/${tournament}`, PHONE);
  const rows = region(page, "Standings").locator("tbody tr");
  await see(page.locator("tr.own"), "Player 22");
  assert.equal(await rows.count(), 21);
  await button(page, "Lower places").click();
  await see(rows, "Player 21");
  assert.equal(await rows.count(), 2);
});

test("the wall keeps its leaders when a latecomer enters", async (t) => {
  const server = await startServer(t);
  const tournament = await createArena(await register(t, server, "Dee"));
  const enter = async (name) => (await connect(t, server, { name })).must({ type: "enter", tournament });
  await enter("Ann");
  const wall = await visit(t, `${server.url}/t/${tournament}/wall`, { fakeTime: true });
  await see(wall, "Ann");
  // A painted frame has measured the rows.
  await wall.screenshot();
  await wall.clock.fastForward(15_000);
  await enter("Bob");
  await see(wall, "Bob");
  assert.equal(await wall.locator("tbody tr").count(), 2);
});

test("a pairing of two games is shown as one, in the round, on the wall and in the cross table", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  const tournament = await createEvent(dee, { rounds: 1, games_per_pairing: 2 });
  for (const name of ["Ann", "Bob"])
    await (await connect(t, server, { name })).must({ type: "enter", tournament });
  await direct(dee, tournament, "start");
  const page = await visit(t, `${server.url}/t/${tournament}/wall`);
  await see(page, "Board 1");
  const rule = (board, black) =>
    dee.must({ type: "set_result", tournament, round: 1, board, score: { black, white: 64 - black } });
  await rule(1, 40);
  await see(page, "Board 1 · second game");
  assert.equal(await page.locator(".wall-boards li").count(), 1);
  const winner = await page
    .locator(".wall-boards p", { hasText: /40\s\+/ })
    .locator("bdi")
    .textContent();

  await rule(2, 34);
  await link(page, "Cup").click();
  await see(region(page, "Pairings"), "58–70 in all");
  assert.deepEqual(await page.locator(".pairings .winner").allTextContents(), [winner, winner]);
  await page.goto(`${server.url}/t/${tournament}/print?sheet=cross`);
  await see(page.getByRole("row", { name: winner }), "+70");
  await see(page, "−58");
});

test("the league ranks bots with error bars, and tells an owner why theirs lost", async (t) => {
  const server = await startServer(t);
  const olga = await register(t, server, "Olga");
  const page = await visitAs(t, olga, `${server.url}/leaderboard?show=bots`);
  await link(page, "league").click();
  await see(page, "No bot has joined yet.");
  assert.equal(await page.getByText("directed by").count(), 0);

  await playInLeague(t, server, olga, ["Sturdy", "Flaky"], "<b>IndexError</b>");
  await see(region(page, "Standings").getByRole("row", { name: /^1 Sturdy/ }), /±\d+/);
  assert.equal(await page.locator(".error-bar").count(), 2);
  await page.reload();
  await see(region(page, "Head to head").getByRole("row", { name: /^2 Flaky/ }), "0–0–1");
  await link(page, "Why Flaky lost").click();
  await see(page.getByRole("dialog"), "Crashed · game against Sturdy");
  await see(page.getByRole("dialog"), "<b>IndexError</b>");
});
