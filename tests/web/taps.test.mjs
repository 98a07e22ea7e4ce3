// A second tap does no harm, controls stay under the finger, and a tap that does nothing says why.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, BLITZ, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, PHONE, visit, visitAs } from "./browser.mjs";
import {
  agree,
  browserGame,
  button,
  codeOf,
  doubleTap,
  fetchJson,
  region,
  see,
  seeHeading,
  seeSquare,
  square,
  TO_A_PASS,
} from "./screen.mjs";

after(closeChromium);

const TAPPED = { ...PHONE, fakeTime: true };

for (const viewport of [
  { width: 360, height: 640 },
  { width: 390, height: 844 },
  { width: 1280, height: 720 },
]) {
  test(`nothing that happens in a game moves a control, at ${viewport.width} px`, async (t) => {
    const server = await startServer(t);
    const { page, game, black, advance } = await browserGame(t, server, { game: { clock: BLITZ }, viewport });
    await advance("e3f3");
    await seeSquare(page, "f3, black, last move");
    const controls = [
      page.getByRole("grid"),
      ...["First position", "Previous move", "Takeback", "Draw", "Resign"].map((name) => button(page, name)),
    ];
    const places = () =>
      Promise.all(
        controls.map((each) =>
          each.evaluate((element) => {
            const { x, y } = element.getBoundingClientRect();
            return [x, y + scrollY].map(Math.round);
          }),
        ),
      );
    const before = await places();
    for (const [event, words] of [
      [() => button(page, "Previous move").click(), "This is an earlier position."],
      [() => black.must({ type: "offer", game, kind: "takeback" }), "Boris asks to take back a move."],
      [() => button(page, "Decline").click(), "was declined"],
      [() => button(page, "Latest position").click(), "Your turn"],
      [() => advance(TO_A_PASS.slice(4)), /You have no/],
      [() => button(page, "Draw").click(), "You offered a draw."],
    ]) {
      await event();
      await see(page, words);
      assert.deepEqual(await places(), before, `${words}`);
    }
  });
}

test("a double tap creates one game, takes one seat, and takes back one move", async (t) => {
  const server = await startServer(t);
  const host = await visit(t, server.url, TAPPED);
  await doubleTap(button(host, "Create game"), () => seeHeading(host, "Invite a friend"));
  const game = codeOf(host);
  const friend = await visit(t, host.url(), TAPPED);
  await doubleTap(friend.getByRole("button", { name: /^Play as / }), () =>
    friend.getByRole("grid").waitFor(),
  );
  const { state } = await fetchJson(server, game);
  assert.deepEqual([state.status, state.ply], ["playing", 0]);

  const ann = await connect(t, server);
  const alone = (await ann.must({ type: "create", color: "white", computer: 1 })).game;
  for (const ply of [0, 2]) {
    const { legal } = await ann.next("state", (each) => each.ply === ply);
    await ann.must({ type: "move", game: alone, square: legal[0] });
  }
  await ann.next("state", ({ ply }) => ply === 4);
  const page = await visitAs(t, ann, `${server.url}/g/${alone}`, TAPPED);
  const fourth = region(page, "Moves").getByRole("button", { name: /^4 / });
  await fourth.waitFor();
  await doubleTap(button(page, "Takeback"), () => fourth.waitFor({ state: "detached" }));
  await region(page, "Chat").getByLabel("Message", { exact: true }).fill("done");
  await page.keyboard.press("Enter");
  await ann.next("chat");
  assert.equal((await fetchJson(server, alone)).state.ply, 2);
});

test("a double tap leaves a secret open, and a tournament started and paused", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  const page = await visitAs(t, dee, `${server.url}/account`, TAPPED);
  await page.getByLabel("A new bot’s name").fill("Deebot");
  const secret = page.getByRole("textbox", { name: "Token of Deebot" });
  await doubleTap(button(page, "Add bot"), () => secret.waitFor());
  assert.match(await secret.inputValue(), /^m1\./);
  await button(page, "Close").click();
  await button(page, "New token").click();
  await seeHeading(page, "Replace this token?");

  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true, rounds: 1 });
  const { tournament } = await dee.latest("tournament");
  await dee.must({ type: "add_entrants", tournament, entrants: [{ name: "Ann" }, { name: "Bob" }] });
  await page.goto(`${server.url}/t/${tournament}`);
  const pause = button(page, "Pause after this round");
  await doubleTap(button(page, "Start"), () => pause.waitFor());
  await doubleTap(pause, () => button(page, "Resume").waitFor());
  await button(page, "Result of board 1").click();
  await dee.must({ type: "watch_tournament", tournament });
  assert.equal((await dee.latest("tournament")).paused, true);
});

test("a double tap on Ban only asks, and one on the answer bans once", async (t) => {
  const server = await startServer(t);
  const ann = await register(t, server, "Ann");
  const page = await visitAs(t, await administrator(t, server), `${server.url}/admin`, TAPPED);
  await page.getByLabel("Find a member").fill("ann");
  await button(page, "Promote").click();
  await agree(page, "Cancel");
  await doubleTap(button(page, "Ban"), () => seeHeading(page, "Ban this player?"));
  await ann.must({ type: "ping" });
  await doubleTap(button(page.getByRole("dialog"), "Ban"), () => button(page, "Unban").waitFor());
  await page.reload();
  await button(page, "Unban").waitFor();
});

test("a tap that plays nothing says why, in a game and on the rules' board", async (t) => {
  const server = await startServer(t);
  const { page, advance } = await browserGame(t, server);
  await square(page, "a1").click();
  await see(page, "a1 flips no disc");
  await square(page, "d4").click();
  await see(page, "d4 is taken.");
  await advance("e3");
  await seeHeading(page, "Black’s turn");
  await square(page, "f3").click();
  await see(page, "It is not your turn.");
  await page.goto(`${server.url}/rules`);
  await square(page, "h8").click();
  await see(page, "h8 flips no disc");
});
