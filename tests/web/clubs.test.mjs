import assert from "node:assert/strict";
import { after, test } from "node:test";
import { register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit, visitAs } from "./browser.mjs";
import { createArena, foundClub, playArena } from "./events.mjs";
import { agree, button, link, region, see, seeHeading, signIn } from "./screen.mjs";

after(closeChromium);

/** The page asks again when its viewer comes back to it. */
const comeBack = (page) => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));

const choose = (page, action) => page.getByRole("dialog").getByRole("button", { name: action }).click();

test("a club is founded, and people ask, join by its link, are barred and leave", async (t) => {
  const server = await startServer(t);
  const [olga, ann] = [await register(t, server, "Olga"), await register(t, server, "Ann")];
  await register(t, server, "Bob");
  const owner = await visitAs(t, olga, server.url, { timezoneId: "Asia/Tokyo" });
  await link(owner, "Clubs").click();
  await owner.getByLabel("Name of the club").fill("<i>Corner club");
  await button(owner, "Found the club").click();
  await seeHeading(owner, "<i>Corner club");
  await button(owner, "Notice and settings").click();
  assert.equal(await owner.getByLabel("Time zone").inputValue(), "Asia/Tokyo");
  await owner.getByRole("textbox", { name: "Notice" }).fill("Fridays.\n<b>Bring tea</b>");
  await button(owner, "Save").click();
  assert.equal(await owner.locator(".club-notice").innerText(), "Fridays.\n<b>Bring tea</b>");

  const applicant = await visitAs(t, ann, `${server.url}/clubs`, PHONE);
  await link(applicant, "<i>Corner club").click();
  await see(applicant, "its organisers can enter you in its events");
  assert.equal(await applicant.getByText(/Fridays|Olga/).count(), 0);
  await button(applicant, "Ask to join").click();
  await button(applicant, "Take it back").waitFor();
  await comeBack(owner);
  await button(owner, "Accept").click();
  await see(region(owner, "Members"), "Ann");
  await comeBack(applicant);
  await see(applicant, "Bring tea");
  assert.equal(await region(applicant, "Organising").count(), 0);

  await button(owner, "Invite people").click();
  const field = owner.getByLabel("Link to join this club");
  const stale = await field.inputValue();
  await button(owner, "Replace the link").click();
  await agree(owner, "Replace the link");
  await owner.waitForFunction((old) => document.querySelector("dialog input").value !== old, stale);
  const fresh = await field.inputValue();
  await owner.keyboard.press("Escape");

  // The key outlasts logging in.
  const friend = await visit(t, stale, PHONE);
  await link(friend, "log in").click();
  await signIn(friend, "Log in", "Bob");
  await button(friend, "Join the club").click();
  await see(friend, "That link to the club no longer works.");
  await button(friend, "Ask to join").waitFor();
  await friend.goto(fresh);
  await button(friend, "Join the club").click();
  await see(friend, "3 members · you are a member");
  assert.equal(new URL(friend.url()).hash, "");

  await comeBack(owner);
  await button(owner, "Edit Bob").click();
  await choose(owner, /^Bar/);
  await agree(owner, "Bar");
  await see(owner, "Barred: 1");
  await comeBack(friend);
  await see(friend, "The organisers have barred you");
  assert.equal(await friend.getByText("Bring tea").count(), 0);

  await button(owner, "Edit Ann").click();
  await choose(owner, /^Hand the club over/);
  await agree(owner, "Hand the club over");
  await button(owner, "Leave the club").click();
  await agree(owner, "Leave the club");
  await see(region(owner, "Find a club"), "On request · 1 member");
  await comeBack(applicant);
  await button(applicant, "Notice and settings").click();
  await button(applicant, "Delete the club").click();
  await agree(applicant, "Delete the club");
  await see(applicant, "No club is listed here.");
});

test("an organiser plans a weekly event, enters members, and keeps a season", async (t) => {
  const server = await startServer(t);
  const [olga, ann, bob] = await Promise.all(["Olga", "Ann", "Bob"].map((name) => register(t, server, name)));
  const { club } = await foundClub(olga, { name: "Corner", access: "link", time_zone: "Asia/Tokyo" }, [
    ann,
    bob,
  ]);
  await olga.must({ type: "set_club_role", club, player: ann.welcome.player.id, role: "organiser" });
  const played = await createArena(olga, { name: "Opener", club, club_only: true });
  await playArena(olga, played, bob, olga);

  const page = await visitAs(t, ann, `${server.url}/c/${club}`, { timezoneId: "UTC", locale: "en-GB" });
  await see(region(page, "Past events"), "Won by Bob");
  await button(page, "New season").click();
  await page.getByLabel("Name", { exact: true }).fill("Spring");
  await page.getByLabel("Points, from first place down").fill("5, 10");
  await page.getByLabel(/^Opener/).check();
  await button(page, "Save").click();
  await see(page, "never more for a lower place");
  await page.getByLabel("Points, from first place down").fill("10 6");
  await page.keyboard.press("Enter");
  await seeHeading(page, "Spring");
  assert.deepEqual(await page.locator("tbody td:last-child").allTextContents(), ["10", "6"]);

  await link(page, "Corner").click();
  await link(page, "New event").click();
  const day = new Date(Date.now() + 2 * 86_400_000).toISOString().slice(0, 10);
  await page.getByLabel("Name", { exact: true }).fill("Club night");
  await page.getByLabel("Starts by itself at").fill(`${day}T10:30`);
  await see(page, /19:30 club time/);
  await page.getByLabel("Every week").click();
  await page.getByLabel("Counts for the season").selectOption("Spring");
  await button(page, "Create tournament").click();
  await see(page, /Starts .*10:30 \(.*19:30 club time\)/);
  await see(page, "An event of Corner · club members only · weekly");
  const event = page.url();

  // Olga did not make it, and directs it as an organiser.
  const other = await visitAs(t, olga, event, { timezoneId: "Asia/Tokyo", locale: "en-GB" });
  await see(other, /Starts [^(]*19:30 ·/);
  await button(other, "Enter club members").click();
  await other.getByRole("checkbox", { name: /^Bob/ }).check();
  await button(other, "Enter 1 member").click();
  await see(region(page, "Standings"), "Bob");
  await button(other, "Settings").click();
  await other.getByLabel("Starts by itself at").fill(`${day}T20:00`);
  await button(other, "Save").click();
  await see(page, /Starts .*11:00/);

  const entered = await visitAs(t, bob, server.url, { timezoneId: "UTC", locale: "en-GB" });
  await see(entered, /Your next tournament: Club night, .*11:00/);
  await link(entered, "Club night").click();
  await see(entered, "An event of Corner");
  await button(entered, "Withdraw").waitFor();
  await olga.must({ type: "set_club_role", club, player: bob.welcome.player.id, role: "none" });
  await see(entered, "You are no longer in the club");

  await link(page, "Corner").click();
  await button(page, "Stop repeating").click();
  await agree(page, "Stop repeating");
  await button(region(page, "Coming events"), "Stop repeating").waitFor({ state: "detached" });
  await link(page, "Spring").click();
  await see(region(page, "Events that count"), "Club night");
  await button(page, "Delete the season").click();
  await agree(page, "Delete the season");
  await see(page, "A season adds up");

  const outsider = await visit(t, event);
  await see(outsider, "If it is for a club’s members only, log in");
  await outsider.goto(`${server.url}/c/${club}`);
  await see(outsider, "There is no such club");
});
