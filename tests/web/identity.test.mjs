// A browser keeps its players through all but "Not me" and logging out.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { PASSWORD, register } from "../support/members.mjs";
import { scratchFolder, startServer } from "../support/programs.mjs";
import { closeChromium, newBrowser } from "./browser.mjs";
import { button, chooseColor, play, region, see, seeHeading } from "./screen.mjs";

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
