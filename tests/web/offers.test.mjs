import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startServer } from "../support/programs.mjs";
import { closeChromium, visit } from "./browser.mjs";
import {
  browserGame,
  button,
  fetchJson,
  hear,
  region,
  see,
  seeHeading,
  seeSquare,
  TO_A_PASS,
} from "./screen.mjs";

after(closeChromium);

test("resigning and aborting ask first", async (t) => {
  const server = await startServer(t);
  const { page, game, advance } = await browserGame(t, server);
  await button(page, "Abort").click();
  await button(page.getByRole("dialog"), "Cancel").click();
  await advance("e3f3");
  await button(page, "Resign").click();
  assert.equal((await fetchJson(server, game)).state.status, "playing");
  await button(page.getByRole("dialog"), "Resign").click();
  await seeHeading(page, "You lose");
  await hear(page, "White resigned");

  const other = await browserGame(t, server);
  await button(other.page, "Abort").click();
  await button(other.page.getByRole("dialog"), "Abort").click();
  await seeHeading(other.page, "Game aborted");
  await see(await visit(t, other.page.url()), "Wanda aborted it.");
});

test("a draw is declined, withdrawn and accepted", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server);
  await advance("e3f3");
  await button(page, "Draw").click();
  await see(page, "You offered a draw.");
  await black.must({ type: "decline", game, kind: "draw" });
  await see(page.getByRole("alert"), "Your offer of a draw was declined.");
  await button(page, "Draw").click();
  await button(page, "Withdraw").click();
  await button(page, "Withdraw").waitFor({ state: "detached" });

  await black.must({ type: "offer", game, kind: "takeback" });
  await black.must({ type: "decline", game, kind: "takeback" });
  await see(page.getByRole("alert"), "Boris’s request for a takeback was withdrawn.");
  await black.must({ type: "offer", game, kind: "draw" });
  await advance("g3");
  await see(page.getByRole("alert"), "Boris’s offer of a draw lapsed with that move.");
  await black.must({ type: "offer", game, kind: "draw" });
  await hear(page, "Boris offers a draw.");
  await button(page, "Accept").click();
  await seeHeading(page, "Draw");
  assert.equal((await fetchJson(server, game)).state.result.reason, "agreement");
});

test("a takeback across a pass restores the board, the list and the turn", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server);
  await advance(`${TO_A_PASS}d3`);
  await black.must({ type: "offer", game, kind: "takeback" });
  await button(page, "Accept").click();
  await seeSquare(page, "f1, black, last move");
  await seeHeading(page, "Black’s turn");
  await button(page, "Takeback").click();
  await see(page, "You asked for a takeback.");
  await black.must({ type: "accept", game, kind: "takeback" });
  await seeSquare(page, "h1, empty, legal move");
  assert.equal(await region(page, "Moves").getByRole("listitem").count(), 6);
});

test("the win can be claimed from an opponent who stays away", async (t) => {
  const server = await startServer(t, { args: ["--away-seconds", "1"] });
  const { page, game, black, advance } = await browserGame(t, server, {
    game: { clock: { initial_ms: 300_000 } },
  });
  await advance("e3f3g3");
  await black.close();
  await see(region(page, "Black"), "away");
  await button(page, "Claim the win").click();
  await seeHeading(page, "You win");
  assert.equal((await fetchJson(server, game)).state.result.reason, "abandonment");
});

test("a spectator is counted, has no say, and can follow the rematch", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server);
  const spectator = await visit(t, page.url());
  await see(page, "1 watching");
  await advance("e3f3");
  await seeSquare(spectator, "f3, black, last move");
  assert.equal(await region(spectator, "Status").getByRole("button").count(), 0);
  assert.equal(await spectator.locator(".hint").count(), 0);
  await black.must({ type: "resign", game });
  await seeHeading(spectator, "White wins");

  // A finished game is not among those that `welcome` lists, yet the seat is still the player's.
  await page.reload();
  await hear(page, "You play White against Boris. You win.");
  await button(page, "Rematch").click();
  await see(page, "You offered a rematch.");
  await black.must({ type: "accept", game, kind: "rematch" });
  await spectator.getByRole("link", { name: "Watch the rematch" }).click();
  await see(region(spectator, "White"), "Boris");
  await see(region(page, "Black"), "you");
});

test("what became of an offer, and who aborted, is said", async (t) => {
  const server = await startServer(t);
  const { page, game, black, advance } = await browserGame(t, server);
  await black.must({ type: "offer", game, kind: "draw" });
  await black.must({ type: "decline", game, kind: "draw" });
  await see(page, "Boris’s offer of a draw was withdrawn.");
  await black.must({ type: "offer", game, kind: "draw" });
  await advance("e3");
  await see(page, "Boris’s offer of a draw lapsed with that move.");
  await black.must({ type: "abort", game });
  await page.reload();
  await see(region(page, "Status"), "Boris aborted it.");
  await page.getByRole("heading", { name: "Chat New lines: anyone with the link" }).waitFor();
});
