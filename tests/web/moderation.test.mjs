// Reporting, the administrators' queue and log, and mutes and bans that end.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit, visitAs } from "./browser.mjs";
import { agree, browserGame, button, doubleTap, link, region, see, seeHeading, signIn } from "./screen.mjs";

after(closeChromium);

const HOUR_MS = 3_600_000;
const TOKYO = { timezoneId: "Asia/Tokyo", locale: "en-GB" };
const inTokyo = (ms) =>
  new Date(ms).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short", timeZone: "Asia/Tokyo" });

const idOf = (client) => client.welcome.player.id;
const dialog = (page) => page.getByRole("dialog");

async function openReports(root) {
  await root.must({ type: "list_reports" });
  return (await root.latest("reports")).reports;
}

async function dossierOf(root, name) {
  await root.must({ type: "find_players", name });
  return (await root.latest("players")).players[0];
}

async function send(page) {
  await button(page, "Send report").press("Enter");
  await see(dialog(page), "Your report is waiting for an administrator.");
  await button(page, "Done").press("Enter");
}

test("a line is reported by touch and by keyboard, and a stray double tap covers nothing", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const { page, game, white, black } = await browserGame(t, server, { ...PHONE, fakeTime: true });
  await white.must({ type: "chat", game, text: "hello" });
  for (const text of ["<b>first</b>", "second"]) await black.must({ type: "chat", game, text });
  const chat = region(page, "Chat");
  await see(chat, "second");
  assert.equal(await button(chat, "Wanda").count(), 0);

  await doubleTap(button(chat, "Boris").last(), () => button(chat, "Report this line").waitFor());
  assert.equal(await dialog(page).count(), 0);
  await button(chat, "Report this line").tap();
  await see(dialog(page), "second");
  await page.getByLabel("Comment").fill(" rude ");
  await send(page);
  const summary = ({ kind, name, game, text, comment }) => ({ kind, name, game, text, comment });
  assert.deepEqual((await openReports(root)).map(summary), [
    { kind: "chat", name: "Boris", game, text: "second", comment: "rude" },
  ]);

  await chat.getByRole("log").focus();
  for (const key of ["Tab", "ArrowUp", "Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await see(dialog(page), "<b>first</b>");
  await page.getByLabel("Their name").press("Space");
  await send(page);
  assert.equal(await page.evaluate(() => document.activeElement.textContent), "Report this line");
  assert.deepEqual(summary((await openReports(root))[1]), {
    kind: "name",
    name: "Boris",
    game: null,
    text: null,
    comment: null,
  });
});

test("a spectator must say whom a report is about; nobody is offered themself or the computer", async (t) => {
  const server = await startServer(t);
  const [root, ann, bob] = [
    await administrator(t, server),
    await register(t, server, "Ann"),
    await register(t, server, "Bob"),
  ];
  const { game } = await ann.must({ type: "create", color: "white" });
  await bob.must({ type: "join", game });
  await ann.must({ type: "move", game, square: "e3" });
  const page = await visit(t, `${server.url}/g/${game}`);
  await button(page, "Report").click();
  await button(page, "Send report").press("Enter");
  await see(dialog(page), "Choose a player first.");
  await dialog(page).getByLabel("Bob").press("Space");
  await send(page);
  await page.goto(`${server.url}/u/Ann`);
  await button(page, "Report this name").click();
  await send(page);
  assert.deepEqual(
    (await openReports(root)).map(({ kind, name, moves }) => [kind, name, moves]),
    [
      ["game", "Bob", "e3"],
      ["name", "Ann", null],
    ],
  );

  const own = await visitAs(t, ann, `${server.url}/u/Ann`);
  await seeHeading(own, "Ann");
  assert.equal(await button(own, "Report this name").count(), 0);
  await own.goto(`${server.url}/g/${(await ann.must({ type: "create", computer: 1 })).game}`);
  await button(own, "Share").waitFor();
  assert.equal(await button(own, "Report").count(), 0);
});

test("an administrator weighs the evidence, mutes for a week, closes the report and reads the log", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const [ann, rude] = [await register(t, server, "Ann"), await connect(t, server, { name: "<i>Rude" })];
  const { game } = await ann.must({ type: "create", color: "white" });
  await rude.must({ type: "join", game });
  await ann.must({ type: "move", game, square: "e3" });
  await ann.must({ type: "chat", game, text: "you fool" });
  for (const text of ["hello", "you fool"]) await rude.must({ type: "chat", game, text });
  await ann.must({
    type: "report",
    kind: "chat",
    player: idOf(rude),
    game,
    text: "you fool",
    comment: "see",
  });
  await rude.must({ type: "report", kind: "chat", player: idOf(ann), game, text: "made up" });
  await rude.must({ type: "rename", name: "Kind" });

  const page = await visitAs(t, root, `${server.url}/admin`, TOKYO);
  await link(page, "Reports (2)").click();
  const [first, second] = [1, 2].map((number) => page.getByRole("article", { name: `Report ${number}:` }));
  await see(first, "When reported, the name was <i>Rude.");
  assert.match(await first.locator(".meant").innerText(), /reported player.*the reported line\s+you fool$/);
  assert.equal(await link(first, "Open the game").getAttribute("href"), `/g/${game}`);
  await first.getByText("1 move until then").press("Enter");
  await see(first, /^e3$/);
  await see(second, "It was pushed out by later lines, or never said.");
  assert.equal(await second.locator(".meant").count(), 0);

  await button(first, "Mute").press("Enter");
  await page.getByLabel("1 week").press("Space");
  await page.getByLabel("Note for the log").fill("insults");
  await agree(page, "Mute");
  await button(first, "Unmute").waitFor();
  const { muted_until } = await dossierOf(root, "Kind");
  assert.equal(Math.round((muted_until - Date.now()) / HOUR_MS), 7 * 24);
  await see(first, `muted until ${inTokyo(muted_until)}`);
  const muted = await visitAs(t, rude, `${server.url}/g/${game}`, TOKYO);
  await see(muted, `You can chat again from ${inTokyo(muted_until)}.`);

  await button(second, "Ban").press("Enter");
  await see(dialog(page), "They stay in their clubs.");
  await page.getByLabel("For good").press("Space");
  await see(dialog(page), "They also leave all their clubs.");
  await button(page, "Cancel").press("Enter");

  await button(first, "Close report").press("Enter");
  await page.getByLabel("Note for the log").fill("dealt with");
  await page.keyboard.press("Enter");
  await link(page, "Reports (1)").waitFor();
  await first.waitFor({ state: "detached" });
  await page.getByLabel("Closed").press("Space");
  await link(first, "History").press("Enter");
  const log = region(page, "Log");
  await see(log, "Only entries about Kind");
  await see(log, `Muted Kind until ${inTokyo(muted_until)}`);
  await see(log, "insults");
  assert.equal(await log.getByText("a command on the server").count(), 0);
  await link(log, "Show all").press("Enter");
  await see(log, "dealt with");
  await see(log, "a command on the server");
  await page.getByLabel("Only about one player").fill("an");
  await log.getByRole("link", { name: /^Ann/ }).press("Enter");
  await see(log, "There are no entries.");
});

test("the queue and the log have pages, which outlast a reload", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const players = [];
  for (let count = 0; count < 6; count++) players.push(await connect(t, server));
  for (const each of players) await each.must({ type: "create" });
  const pairs = players.flatMap((by) => players.filter((each) => each !== by).map((whom) => [by, whom]));
  for (const [by, whom] of pairs.slice(0, 21))
    await by.must({ type: "report", kind: "name", player: idOf(whom) });
  const page = await visitAs(t, root, `${server.url}/admin?view=reports`);
  await link(page, "Reports (21)").waitFor();
  await seeHeading(page, "Report 20: a name");
  await link(page, "Next page").press("Enter");
  await page.reload();
  await seeHeading(page, "Report 21: a name");
  assert.equal(await page.getByRole("article").count(), 1);
  await link(page, "First page").press("Enter");
  await seeHeading(page, "Report 1: a name");

  for (let count = 0; count < 50; count++)
    await root.must({ type: "moderate", player: idOf(players[0]), muted: count % 2 === 0 });
  await link(page, "Log").press("Enter");
  await see(region(page, "Log"), "Unmuted");
  await link(page, "Next page").press("Enter");
  await see(page, "Made Root an administrator");
  assert.equal(await region(page, "Log").getByRole("listitem").count(), 1);
});

test("a banned player is told until when, and is back by itself, as is a muted one's chat", async (t) => {
  const server = await startServer(t);
  const [root, ann] = [await administrator(t, server), await register(t, server, "Ann")];
  const sanction = (change) => root.must({ type: "moderate", player: idOf(ann), ...change });
  const { game } = await ann.must({ type: "create" });
  await root.must({ type: "join", game });
  const page = await visitAs(t, ann, `${server.url}/g/${game}`, TOKYO);
  await page.getByPlaceholder("Say something").waitFor();
  await sanction({ muted: true, duration_ms: HOUR_MS });
  await page.getByPlaceholder("An administrator has muted you").waitFor();
  await sanction({ muted: false });
  await page.getByPlaceholder("Say something").waitFor();
  await sanction({ muted: true, duration_ms: 1000 });
  await ann.next("account", ({ account }) => account.muted_until < Date.now() + 60_000);
  await ann.next("account", ({ account }) => !account.muted);
  await page.getByPlaceholder("Say something").waitFor();

  await sanction({ banned: true, duration_ms: 400 * 24 * HOUR_MS });
  const until = inTokyo((await dossierOf(root, "Ann")).banned_until);
  await see(page, `The ban ends on ${until}.`);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download my data" }).click(),
  ]);
  assert.equal(JSON.parse(readFileSync(await download.path(), "utf8")).account[0].name, "Ann");
  await link(page, "log in").click();
  await signIn(page, "Log in", "Ann");
  await see(page, `You are banned from this server until ${until}.`);

  await sanction({ banned: false });
  await sanction({ banned: true, duration_ms: 1500 });
  await page.goto(`${server.url}/account`);
  await seeHeading(page, "Your account");
});
