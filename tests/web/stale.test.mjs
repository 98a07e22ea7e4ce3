// A page that is out of date, or offline, does no harm and says so.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, newBrowser, tapWire, visit, visitAs } from "./browser.mjs";
import { agree, button, link, playingAs, region, see, seeHeading, signIn } from "./screen.mjs";

after(closeChromium);

/** The dialog for the one board of a tournament at real boards, with 40-24 typed in. */
async function resultDialog(t, server) {
  const dee = await register(t, server, "Dee");
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true, rounds: 1 });
  const { tournament } = await dee.latest("tournament");
  await dee.must({ type: "add_entrants", tournament, entrants: [{ name: "Ann" }, { name: "Bob" }] });
  await dee.must({ type: "direct_tournament", tournament, action: "start" });
  const page = await visitAs(t, dee, `${server.url}/t/${tournament}`);
  await button(page, "Result of board 1").click();
  await page.getByLabel(/\(Black\)/).fill("40");
  const discs = async () =>
    (await (await fetch(`${server.url}/api/v1/tournaments/${tournament}`)).json()).pairings.boards[0].score
      ?.black;
  return { page, dee, tournament, discs };
}

test("a dialog does not overwrite a result from another device unasked", async (t) => {
  const { page, dee, tournament, discs } = await resultDialog(t, await startServer(t));
  await dee.must({ type: "set_result", tournament, round: 1, board: 1, score: { black: 10, white: 54 } });
  await see(page, "Meanwhile, this board has got the result");
  await button(page, "Save result").click();
  await see(page, "Nothing was changed");
  assert.equal(await discs(), 10);
  await button(page, "Save result").click();
  await see(region(page, "Pairings"), "40–24");
});

test("a result saved while offline is said not to be saved, and is kept for another try", async (t) => {
  const server = await startServer(t);
  const { page, discs } = await resultDialog(t, server);
  await server.stop();
  await see(page, "Reconnecting");
  await button(page, "Save result").click();
  const problem = page.getByRole("dialog").getByRole("alert");
  await see(problem, /connection|offline/i);
  await server.start();
  await see(problem, "You are connected again, but that was not confirmed");
  assert.equal(await discs(), undefined);
  await button(page, "Save result").click();
  await see(region(page, "Pairings"), "40–24");
  assert.equal(await discs(), 40);
});

test("“Revoke all” on a stale page leaves a reopened site open, and offline claims nothing", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  await root.must({ type: "set_access", closed: true });
  const page = await newBrowser(t, { token: root.welcome.token });
  const wire = await tapWire(page);
  await page.goto(`${server.url}/admin`);
  await button(page, "Revoke all").click();
  wire.down = ({ type }) => type !== "access";
  await root.must({ type: "set_access", closed: false });
  await agree(page, "Revoke");
  await see(page, "No earlier invitation works now.");
  await connect(t, server);

  wire.down = () => true;
  await page.reload();
  await page.getByLabel("Members only").waitFor();
  await root.must({ type: "set_access", closed: true });
  await button(page, "Revoke all").click();
  await server.stop();
  await agree(page, "Revoke");
  await see(page, /connection|offline/i);
  assert.equal(await page.getByText("No earlier invitation").count(), 0);
});

test("a wall comes back by itself when the site reopens, and a profile notices who came", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  await root.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await root.latest("tournament");
  const wall = await visit(t, `${server.url}/t/${tournament}/wall`, { fakeTime: true });
  await seeHeading(wall, "Cup");
  await root.must({ type: "set_access", closed: true });
  await seeHeading(wall, "Log in");
  await root.must({ type: "set_access", closed: false });
  await wall.clock.fastForward(60_000);
  await seeHeading(wall, "Cup");

  root.close();
  await root.closed();
  await wall.goto(`${server.url}/u/Root`);
  await see(wall, /offline/i);
  await connect(t, server, { token: root.welcome.token });
  await wall.clock.fastForward(60_000);
  await see(wall, /\bonline/i);
});

test("the latest invitation counts, and outlasts a look at the other form", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const invite = async () => {
    await root.must({ type: "set_access", closed: true });
    await root.must({ type: "create_invitation" });
    return `${server.url}/register#${(await root.latest("invitation")).code}`;
  };
  const page = await visit(t, await invite());
  await seeHeading(page, "Register");
  await page.goto(await invite());
  await link(page, "Log in instead").click();
  await link(page, "Register instead").click();
  await signIn(page, "Register", "Ann", "x".repeat(129));
  await see(page, "The password must have 128 characters at most.");
  assert.match(page.faults.pop(), /is no ClientMessage/);
  await signIn(page, "Register", "Ann");
  await playingAs(page, "Ann").waitFor();
});

test("a corrected roster is read again when the same file is picked", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const page = await visitAs(t, dee, `${server.url}/t/${(await dee.latest("tournament")).tournament}`);
  await button(page, "Add players").click();
  const picker = page.locator("input[type=file]");
  await picker.setInputFiles({ name: "roster.csv", mimeType: "text/csv", buffer: Buffer.from("Ann,1650\n") });
  await see(page, "roster.csv has 1 player.");
  // A browser reports no change when the file that a field holds is picked again.
  assert.equal(await picker.inputValue(), "");
  await button(page, "Add").click();
  await see(region(page, "Standings"), "1650");
});
