import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, LAN_HOST, newBrowser, PHONE, visit } from "./browser.mjs";
import {
  browserGame,
  button,
  chooseColor,
  codeOf,
  fetchJson,
  hear,
  play,
  region,
  see,
  seeHeading,
} from "./screen.mjs";

after(closeChromium);

const { encode } = createRequire(new URL("../../clients/web/", import.meta.url))("uqr");
const whoami = (page) => page.getByRole("button", { name: /^Playing as/ });

async function createGame(t, url) {
  const page = await visit(t, url);
  await chooseColor(page, "White");
  await button(page, "Create game").click();
  await seeHeading(page, "Invite a friend");
  return page;
}

test("a visitor is seated only by a tap, and one who comes too late watches", async (t) => {
  const server = await startServer(t);
  const host = await connect(t, server, { name: "Wanda" });
  const { game } = await host.must({ type: "create", color: "white" });
  const guest = await visit(t, `${server.url}/g/${game.toLowerCase()}`, PHONE);
  const slower = await visit(t, `${server.url}/g/${game}`);
  await seeHeading(slower, "Wanda invites you to play");
  await guest.getByLabel("Your name").fill("Boris");
  assert.equal((await fetchJson(server, game)).room.players.black, null);
  await button(guest, "Play as Black").tap();
  await see(region(guest, "Black"), "you");
  await see(region(slower, "Black"), "Boris");
  await slower.reload();
  await see(region(slower, "Status"), "You are watching.");
});

test("one's own invite in a second tab offers the other seat, and each tab keeps its own", async (t) => {
  const server = await startServer(t);
  const first = await createGame(t, server.url);
  await see(first, "Only this computer can open this link.");
  await see(first, `./run --listen 0.0.0.0:${server.port}`);
  assert.equal(await button(first, "Play as Black in this tab").count(), 0);
  const [second] = await Promise.all([
    first.context().waitForEvent("page"),
    first.getByRole("link", { name: "Try it in a second tab" }).click(),
  ]);
  await button(second, "Play as Black in this tab").click();
  await play(first, "e3");
  await hear(first, "White plays e3");
  await Promise.all([first.reload(), second.reload()]);
  await play(second, "f3");
  await play(first, "g3");
  await hear(second, "White plays g3");
});

test("over plain HTTP, with no clipboard API, the link is copied and has a QR code", async (t) => {
  const server = await startServer(t);
  const page = await createGame(t, `http://${LAN_HOST}:${server.port}`);
  assert.deepEqual(await page.evaluate(() => [isSecureContext, "clipboard" in navigator]), [false, false]);
  const link = `http://${LAN_HOST}:${server.port}/g/${codeOf(page)}`;
  assert.equal(await page.getByText("Only this computer").count(), 0);

  const expected = encode(link, { ecc: "M", border: 4 }).data;
  const drawn = await page
    .getByRole("img", { name: "QR code" })
    .locator("path")
    .evaluate(
      (path, rows) => rows.map((row, y) => row.map((_, x) => path.isPointInFill({ x: x + 0.5, y: y + 0.5 }))),
      expected,
    );
  assert.deepEqual(drawn, expected);

  await button(page, "Copy").click();
  await button(page, "Copied").waitFor();
  const friend = await visit(t, new URL(link).origin);
  await friend.getByLabel("Game code or link").press("ControlOrMeta+v");
  assert.equal(await friend.getByLabel("Game code or link").inputValue(), link);
  await button(friend, "Join").click();
  await play(page, "e3");
  await hear(friend, "White plays e3");
});

test("an invite carries the server's public address, and can be cancelled", async (t) => {
  const server = await startServer(t, { args: ["--public-url", "https://othello.example"] });
  const page = await createGame(t, server.url);
  const game = codeOf(page);
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await button(page, "Copy").click();
  await button(page, "Copied").waitFor();
  assert.equal(
    await page.evaluate(() => navigator.clipboard.readText()),
    `https://othello.example/g/${game}`,
  );
  await button(page, "Cancel game").click();
  await seeHeading(page, "New game");
  assert.equal((await fetchJson(server, game)).state.status, "aborted");
});

test("a one-use code continues the game in another browser, once", async (t) => {
  const server = await startServer(t);
  const { page, game } = await browserGame(t, server);
  await button(page, "Another device").click();
  const link = await page.getByLabel("One-use link").inputValue();
  const code = await page.locator("dialog .code").textContent();
  assert.equal(link, `${server.url}/continue#${code}/${game}`);

  const phone = await visit(t, link.replace("127.0.0.1", LAN_HOST), PHONE);
  await seeHeading(phone, "Continue here");
  await phone.waitForURL(/\/continue$/);
  await button(phone, "Continue").tap();
  await play(phone, "e3");
  await page.keyboard.press("Escape");
  await hear(page, "White plays e3");

  const late = await visit(t, `${server.url}/continue`);
  const name = await whoami(late).textContent();
  await late.getByLabel("One-use code").fill(code);
  await button(late, "Continue").click();
  await late.locator("form").getByRole("alert").waitFor();
  await late.reload();
  assert.equal(await whoami(late).textContent(), name);
});

test("“not me” clears the player from every tab", async (t) => {
  const server = await startServer(t);
  const { page, white } = await browserGame(t, server);
  const other = await page.context().newPage();
  await other.goto(server.url);
  await region(other, "Your move").waitFor();
  await whoami(other).click();
  await other.getByRole("button", { name: /^Not me/ }).click();
  await button(other, "Forget").click();
  await see(whoami(other), "Guest");
  await see(region(page, "Status"), "You are watching.");
  assert.equal(await region(other, "Your move").count(), 0);
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  assert.ok(!stored.includes(white.welcome.player.id), stored);
});

test("a browser that blocks storage can still play", async (t) => {
  const server = await startServer(t);
  const host = await connect(t, server);
  const { game } = await host.must({ type: "create", color: "black" });
  const page = await newBrowser(t);
  await page.addInitScript(() => {
    Storage.prototype.getItem = Storage.prototype.setItem = () => {
      throw new DOMException("blocked", "SecurityError");
    };
  });
  await page.goto(`${server.url}/g/${game}`);
  await button(page, "Play as White").click();
  await seeHeading(page, "Your turn");
  await server.restart();
  await play(page, "e3");
  await hear(page, "White plays e3");
});
