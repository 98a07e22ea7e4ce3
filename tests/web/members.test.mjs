import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, BLITZ, PASSWORD, ratedGame, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, newBrowser, PHONE, tapWire, visitAs } from "./browser.mjs";
import {
  agree,
  browserGame,
  button,
  link,
  playingAs,
  region,
  saveCodes,
  see,
  seeHeading,
  signIn,
} from "./screen.mjs";

after(closeChromium);

test("a guest registers in mid-game and plays on in both tabs, then looks after the account", async (t) => {
  const server = await startServer(t);
  const { page, game } = await browserGame(t, server);
  const tab = await page.context().newPage();
  await tab.goto(`${server.url}/g/${game}`);
  await playingAs(page, "Wanda").click();
  await page.getByRole("link", { name: /^Register/ }).click();
  await seeHeading(page, "Register");
  await assertAccessible(page, "registering");
  await signIn(page, "Register", "Wen");
  await saveCodes(page);
  for (const each of [page, tab]) {
    await see(region(each, "White"), "1500?");
    await playingAs(each, "Wen").waitFor();
  }

  await page.goto(`${server.url}/account`);
  await page.getByLabel("A new bot’s name").fill("Wenbot");
  await button(page, "Add bot").click();
  const token = await page.getByRole("textbox", { name: "Token of Wenbot" }).inputValue();
  assert.equal((await connect(t, server, { token })).welcome.player.member.bot, true);
  await button(page, "Close").click();
  await page.getByLabel("Present password").fill(PASSWORD);
  await page.getByLabel("New password").fill("battery staple");
  await button(page, "Change password").click();
  await see(page, "Your password is changed");
  await saveCodes(page);
  await assertAccessible(page, "the account");
  await page.getByRole("button", { name: /^Log out everywhere/ }).click();
  await agree(page, "Log out");
  await playingAs(tab, "Guest").waitFor();
  await link(page.getByRole("banner"), "Log in").click();
  await signIn(page, "Log in", "wen");
  await see(page, "The name or the password is wrong.");
  await signIn(page, "Log in", "wen", "battery staple");
  await playingAs(page, "Wen").click();
  await page.getByRole("link", { name: /^Account/ }).click();
  await page.getByRole("button", { name: /^Delete account/ }).click();
  await page.getByRole("dialog").getByLabel("Password").fill("battery staple");
  await button(page, "Delete for good").click();
  await see(region(tab, "White"), "Anonymous");
});

test("quick pairing leads to a rated game, and on to the profile and the leaderboard", async (t) => {
  const server = await startServer(t);
  const bob = await register(t, server, "<b>Bob");
  const page = await visitAs(t, await register(t, server, "Ann"), server.url, PHONE);
  await region(page, "Quick pairing").getByRole("button", { name: /^5\+3/ }).click();
  await see(page, "Looking for an opponent");
  await assertAccessible(page, "seeking");
  await bob.must({ type: "seek", clock: BLITZ, rated: true });
  const { game } = await bob.next("game_started");
  await see(page, /\d+ s for the first move/);
  assert.equal(await button(page, "Takeback").count(), 0);
  await bob.must({ type: "join", game });
  await bob.must({ type: "chat", game, text: "rude words" });
  await see(region(page, "Chat"), "rude words");
  await button(page, "Hide opponent’s chat").click();
  await button(page, "Show opponent’s chat").waitFor();
  assert.equal(await region(page, "Chat").getByText("rude words").count(), 0);
  await bob.must({ type: "resign", game });
  await see(page, "+162");
  await link(page, "<b>Bob").click();
  await page.getByRole("img", { name: /^Rating over 1 game/ }).waitFor();
  await see(region(page, "Games"), "−162");
  await assertAccessible(page, "a profile");
  await page.goto(`${server.url}/leaderboard`);
  await page.getByRole("row", { name: /Ann.*1662\?/ }).waitFor();
  await assertAccessible(page, "the leaderboard");
});

test("a seeker whom nobody joins can play the computer", async (t) => {
  const server = await startServer(t);
  const page = await newBrowser(t);
  const wire = await tapWire(page);
  // The unit tests cover when the server makes the offer.
  wire.down = (message) =>
    !(message.type === "seeking" && message.terms) || wire.toBrowser({ ...message, computer: 3 });
  await page.goto(server.url);
  await region(page, "Quick pairing")
    .getByRole("button", { name: /^10\+0/ })
    .click();
  await button(page, "Play the computer, level 3").click();
  await page.waitForURL(/\/g\//);
  await button(page, "Cancel").waitFor({ state: "detached" });
  await see(page, "Computer, level 3");
});

test("a challenge from a profile is declined, and then accepted", async (t) => {
  const server = await startServer(t);
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")];
  for (let count = 0; count < 13; count++)
    await ann.must({ type: "resign", game: await ratedGame(ann, bob) });
  const other = await visitAs(t, bob, `${server.url}/rules`);
  const page = await visitAs(t, ann, `${server.url}/u/bob`);
  await button(page, "Show older games").click();
  await region(page, "Games").getByRole("listitem").nth(12).waitFor();
  for (const answer of ["Decline", "Accept"]) {
    await button(page, "Challenge").click();
    await page.getByLabel("Rated").check();
    await button(page, "Send challenge").click();
    await see(other, "10+0 · rated");
    await button(other, answer).click();
    await see(
      page,
      answer === "Decline" ? "Bob declined your challenge." : "Clocks start once both have moved.",
    );
  }
  await other.waitForURL(page.url());
});

test("an administrator mutes, bans, closes the server and invites", async (t) => {
  const server = await startServer(t);
  const { page: guest, game, advance } = await browserGame(t, server, { game: { first: "black" } });
  await advance("f5d6c3d3c4");
  const page = await visitAs(t, await administrator(t, server), `${server.url}/admin`);
  await page.getByLabel("Find a member").fill("wan");
  await button(page, "Mute").click();
  await agree(page, "Mute");
  await guest.getByPlaceholder("An administrator has muted you").waitFor();
  await assertAccessible(page, "administration");
  await button(page, "Ban").click();
  await agree(page, "Ban");
  await seeHeading(guest, "You are banned");
  await button(page, "Unban").click();
  await page.getByLabel("Members only").click();
  await button(page, "Close it").click();
  await button(page, "Invite").click();
  const invitation = await page.getByRole("textbox", { name: "Invitation" }).inputValue();

  await guest.reload();
  await seeHeading(guest, "Log in");
  await guest.goto(invitation);
  await signIn(guest, "Register", "Wanda");
  await saveCodes(guest);
  await playingAs(guest, "Wanda").waitFor();
  await guest.goto(`${server.url}/g/${game}`);
  await see(region(guest, "White"), "you");
  await guest.getByRole("button", { name: /^2 / }).click();
  await see(guest, "Perpendicular");
});
