// A browser keeps its players through all but "Not me" and logging out.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { BLITZ, PASSWORD, register } from "../support/members.mjs";
import { scratchFolder, startServer } from "../support/programs.mjs";
import { closeChromium, newBrowser, visit, visitAs } from "./browser.mjs";
import {
  agree,
  browserGame,
  button,
  chooseColor,
  link,
  play,
  playingAs,
  region,
  see,
  seeHeading,
  signIn,
  WIPEOUT,
} from "./screen.mjs";

after(closeChromium);

const ownName = (page) => page.getByRole("banner").getByRole("button", { name: /Guest \d+|Ann/ });

/** Resolves once the page has put a token that `matches` in its cookie. */
const cookieWritten = (page, matches = /./) =>
  page.waitForResponse((response) => matches.test(response.request().postData() ?? ""));

async function withInvite(t, server) {
  const page = await newBrowser(t);
  await Promise.all([cookieWritten(page), page.goto(server.url)]);
  await chooseColor(page, "White");
  await button(page, "Create game").click();
  await seeHeading(page, "Invite a friend");
  return page;
}

async function eraseStorage(page) {
  await page.evaluate(() => localStorage.clear());
  await page.reload();
}

test("a guest outlasts another site that answers on the port for a while", async (t) => {
  const server = await startServer(t);
  const page = await withInvite(t, server);
  const { data } = server;
  server.data = scratchFolder();
  await server.restart();
  await seeHeading(page, "No such game");
  server.data = data;
  await server.restart();
  await page.reload();
  await seeHeading(page, "Invite a friend");
});

test("a guest outlasts erased storage, but neither they nor a member come back once cleared", async (t) => {
  const server = await startServer(t);
  await register(t, server, "Ann");
  const page = await withInvite(t, server);
  const invite = page.url();
  assert.equal(await page.evaluate(() => document.cookie), "");
  await eraseStorage(page);
  await seeHeading(page, "Invite a friend");

  await page.goto(`${server.url}/login`);
  await page.getByLabel("Name").fill("Ann");
  await page.getByLabel("Password").fill(PASSWORD);
  await Promise.all([cookieWritten(page, /^m1/), page.getByLabel("Password").press("Enter")]);
  await button(page, "Leave them").click();
  await eraseStorage(page);
  await ownName(page).filter({ hasText: "Ann" }).click();
  await page.getByRole("button", { name: "Log out" }).click();
  await Promise.all([cookieWritten(page, /^g1/), button(page, "Log out").click()]);
  await page.goto(invite);
  await eraseStorage(page);
  await seeHeading(page, "Invite a friend");

  await ownName(page).click();
  await page.getByRole("button", { name: "Not me" }).click();
  await Promise.all([cookieWritten(page), button(page, "Forget").click()]);
  await page.goto(invite);
  await eraseStorage(page);
  await page.getByRole("button", { name: /^Play as Black/ }).waitFor();
  assert.equal(await page.getByRole("heading", { name: "Invite a friend" }).count(), 0);
});

test("a second guest's seat is still theirs after their tab has closed", async (t) => {
  const server = await startServer(t);
  const first = await withInvite(t, server);
  const inNewTab = async () => {
    const tab = await first.context().newPage();
    await tab.goto(first.url());
    return tab;
  };
  const second = await inNewTab();
  await button(second, "Play as Black in this tab").click();
  await play(first, "e3");
  await second.close();
  const third = await inNewTab();
  await button(third, "Take that seat").click();
  await see(region(third, "Black"), "you");
  await play(third, "f3");
  await play(first, "g3");
});

test("“Not me” in a second guest's tab leaves the main player, and ends a one-use code", async (t) => {
  const server = await startServer(t);
  const page = await withInvite(t, server);
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await button(tab, "Play as Black in this tab").click();
  await see(region(tab, "Black"), "you");
  await ownName(tab).click();
  await tab.getByRole("button", { name: /^Continue on another device/ }).click();
  const oneUse = await tab.getByRole("textbox", { name: "One-use link" }).inputValue();
  await button(tab, "Close").click();
  await ownName(tab).click();
  await tab.getByRole("button", { name: /^Not me/ }).click();
  await agree(tab, "Forget");
  await see(tab, "This tab now plays as your others do.");
  await page.reload();
  await play(page, "e3");

  const stranger = await visit(t, oneUse);
  await button(stranger, "Continue").click();
  await see(stranger, "That transfer code is wrong, used or expired.");
});

test("a one-use code asks before it replaces a player, and its dialog says when it is used", async (t) => {
  const server = await startServer(t);
  const giver = await withInvite(t, server);
  await ownName(giver).click();
  await giver.getByRole("button", { name: /^Continue on another device/ }).click();
  const oneUse = await giver.getByRole("textbox", { name: "One-use link" }).inputValue();
  const { page, advance } = await browserGame(t, server);
  await advance(WIPEOUT);
  await page.goto(oneUse);
  await playingAs(page, "Wanda").waitFor();
  await button(page, "Continue").click();
  await see(page.getByRole("dialog"), "it loses those games for good");
  await agree(page, "Use the code");
  await see(giver, "The code has been used");
});

test("a guest who logs in brings their game and their entry along", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  await register(t, server, "Ann");
  const { page, game, white } = await browserGame(t, server);
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  await white.must({ type: "enter", tournament });
  await page.goto(`${server.url}/t/${tournament}`);
  await link(page.getByRole("banner"), "Log in").click();
  await signIn(page, "Log in", "Ann");
  await agree(page, "Bring them along");
  await see(region(page, "Standings"), "Ann");
  await see(page, "You are in.");
  await page.goto(`${server.url}/g/${game}`);
  await see(region(page, "White"), "Ann");
  await play(page, "e3");
});

test("that question outlasts being taken to the member's own board", async (t) => {
  const server = await startServer(t);
  const [ann, dee] = [await register(t, server, "Ann"), await register(t, server, "Dee")];
  await dee.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  const { tournament } = await dee.latest("tournament");
  for (const each of [dee, ann]) await each.must({ type: "enter", tournament });
  await dee.must({ type: "direct_tournament", tournament, action: "start" });
  const board = (await ann.next("game_started")).game;
  const { page, black } = await browserGame(t, server);
  await link(page.getByRole("banner"), "Log in").click();
  await signIn(page, "Log in", "Ann");
  await page.waitForURL(`**/g/${board}`);
  await agree(page, "Bring them along");
  await black.next("room", ({ players }) => players.white.name === "Ann");
});

test("a device that a new password has logged out says so, also after a reload", async (t) => {
  const server = await startServer(t);
  const ann = await register(t, server, "Ann");
  const page = await visitAs(t, await connect(t, server, { name: "Ann", password: PASSWORD }), server.url);
  await playingAs(page, "Ann").waitFor();
  await ann.must({ type: "change_password", password: PASSWORD, new_password: "battery staple" });
  await see(page, "You were logged out here");
  await page.reload();
  await link(page, "Log in again").click();
  await signIn(page, "Log in", "Ann", "battery staple");
  await playingAs(page, "Ann").waitFor();
  assert.equal(await page.getByText("You were logged out here").count(), 0);
});
