// Whatever happens is said, in plain words.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit, visitAs } from "./browser.mjs";
import { browserGame, button, region, see, seeHeading } from "./screen.mjs";

after(closeChromium);

test("a visitor is told the clock, that the seat went to another, and that an invitation is cancelled", async (t) => {
  const server = await startServer(t);
  const host = await connect(t, server, { name: "Ann" });
  const { game } = await host.must({ type: "create", clock: { initial_ms: 5_430_000 } });
  const page = await visit(t, `${server.url}/g/${game}`);
  await see(page, "1 hour 30 minutes 30 seconds each");
  await (await connect(t, server)).must({ type: "join", game });
  await see(page, "Someone else has taken the seat.");

  const second = (await host.must({ type: "create" })).game;
  await page.goto(`${server.url}/g/${second}`);
  await seeHeading(page, "Ann invites you to play");
  await host.must({ type: "abort", game: second });
  await see(page, "Ann cancelled the invitation.");
});

test("an entrant is told of being withdrawn, and that entries are closed", async (t) => {
  const server = await startServer(t);
  const [dee, ann] = [await register(t, server, "Dee"), await connect(t, server)];
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  await ann.must({ type: "enter", tournament });
  const page = await visitAs(t, ann, `${server.url}/t/${tournament}`);
  await see(page, "You are in.");
  await dee.must({ type: "withdraw", tournament, player: ann.welcome.player.id });
  await see(page, "You are withdrawn, and will not be paired.");
  await dee.must({ type: "direct_tournament", tournament, action: "close_entries" });
  await see(page, "Entries are closed. To play, ask Dee.");
  await page.goto(`${server.url}/leaderboard?show=bots`);
  await see(page, "No bot has played a rated game yet.");
});

test("chat shows on a tall phone, a score says whose it is, and a dialog leaves the home page's choices", async (t) => {
  const server = await startServer(t);
  const tall = { ...PHONE, viewport: { width: 412, height: 915 } };
  const { page, game, black, advance } = await browserGame(t, server, tall);
  await advance("e3f3");
  await black.must({ type: "chat", game, text: "Good luck" });
  await page.waitForFunction(() =>
    [...document.querySelectorAll(".notice, .chat .lines p")].some(
      (each) => each.textContent.includes("Good luck") && each.getBoundingClientRect().bottom <= innerHeight,
    ),
  );
  await black.must({ type: "resign", game });
  await see(region(page, "Status"), "Official score: White 64, Black 0.");

  await button(page, "Previous move").click();
  await button(page, "Play from here").click();
  await page.getByLabel("The computer").check();
  await button(page, "Play the computer").click();
  await see(page, /Computer, level/);
  await page.goto(server.url);
  assert.ok(await page.getByLabel("A friend").isChecked());
});

test("a game from a drawn opening is exported with the opening's length", async (t) => {
  const { page } = await browserGame(t, await startServer(t), { game: { balanced: true } });
  await button(page, "Export").click();
  await page.waitForFunction(() =>
    document.querySelector("dialog textarea")?.value.includes('[OpeningPlies "8"]'),
  );
});

test("the wall keeps its viewer's own notices from the room, but not a lost connection", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const page = await visitAs(t, dee, `${server.url}/t/${(await dee.latest("tournament")).tournament}/wall`);
  await seeHeading(page, "Cup");
  await (await connect(t, server, { name: "Cy" })).must({ type: "challenge", name: "Dee" });
  const notice = page.getByText("Cy challenges you.");
  await notice.waitFor({ state: "attached" });
  assert.equal(await notice.isVisible(), false);
  await server.stop();
  await see(page, "Reconnecting");
});
