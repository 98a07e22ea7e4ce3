// Finds things on a page as a player would: by role, name and text.
import { connect } from "../support/client.mjs";
import { PASSWORD } from "../support/members.mjs";
import { newBrowser, tapWire } from "./browser.mjs";

/** White first. After it White has no move, and Black can play c6 or d3. */
export const TO_A_PASS = "e3f3g3g2c5h3h1f1";
/** White first, and White wipes Black out. */
export const WIPEOUT = "c5e6f5c6d7c4b5d6d3";

export const squaresOf = (moves) => moves.match(/../g) ?? [];
export const button = (scope, name) => scope.getByRole("button", { name, exact: true });
export const link = (scope, name) => scope.getByRole("link", { name, exact: true });
/** By the header's link, or through its menu where the header is narrow. */
export async function openRules(page) {
  await link(page, "Rules").or(button(page, "Menu")).waitFor();
  if (await button(page, "Menu").isVisible()) await button(page, "Menu").click();
  await page
    .locator("header")
    .getByRole("link", { name: /^Rules/ })
    .click();
}
export const region = (page, name) => page.getByRole("region", { name, exact: true });
export const square = (page, name) => page.locator(`button[aria-label^="${name},"]`);
export const clock = (page, color) => page.getByRole("timer", { name: `${color}’s clock` });

/** Answers the question that is asked before something that cannot be undone. */
export const agree = (page, action) => button(page.getByRole("dialog").last(), action).click();

/** Two taps on one spot, the second after whatever the first has brought about. */
export async function doubleTap(control, firstEffect) {
  const page = control.page();
  await control.click({ trial: true });
  const { x, y, width, height } = await control.boundingBox();
  const tap = () => page.mouse.click(x + width / 2, y + height / 2);
  // The page's time stands still, so the second tap is in time however slow this computer is.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 5000);
  await tap();
  await firstEffect();
  await tap();
  await page.clock.resume();
}

export const playingAs = (page, name) =>
  page.getByRole("button", { name: new RegExp(`^Playing as ${name}`) });

/** Fills in and sends the form for logging in or registering. */
export async function signIn(page, action, name, password = PASSWORD) {
  await seeHeading(page, action);
  await page.getByLabel("Name").fill(name);
  await page.getByLabel(/^Password/).fill(password);
  await button(page, action).click();
}

/** Puts away the recovery codes that are shown, and resolves with them. */
export async function saveCodes(page) {
  const codes = await page.getByRole("textbox", { name: "Recovery codes" }).inputValue();
  await button(page, "I have saved them").press("Enter");
  return codes.split("\n");
}

export const seeHeading = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();
export const see = (scope, text) => scope.getByText(text).first().waitFor();
export const seeSquare = (page, name) => page.locator(`button[aria-label="${name}"]`).waitFor();
export const hear = (page, text) => see(page.getByRole("log", { name: "Announcements" }), text);
export const seeTitle = (page, title) => page.waitForFunction((wanted) => document.title === wanted, title);

/** Unfolds the new game's other settings, and picks a colour there. */
export async function chooseColor(page, color) {
  await page.getByText("More settings").click();
  await page.getByRole("group", { name: "Your colour" }).getByLabel(color).check();
}

export const codeOf = (page) => new URL(page.url()).pathname.slice("/g/".length);

/** Taps `name` once it is offered as a legal move. */
export const play = (page, name) => page.locator(`button[aria-label^="${name}, empty, legal move"]`).click();

/** The board in the protocol's notation, read from the squares' accessible names. */
export const boardOf = (page) =>
  page
    .getByRole("grid")
    .locator("button")
    .evaluateAll((squares) =>
      squares.map((each) => ({ black: "X", white: "O", empty: "-" })[each.ariaLabel.split(", ")[1]]).join(""),
    );

export const fetchJson = async (server, path) => (await fetch(`${server.url}/api/v1/games/${path}`)).json();

/**
 * A started game: Wanda plays White in `page`, and Boris plays Black over the protocol.
 * `advance(moves)` plays on for both over the protocol, as if Wanda moved on another device.
 */
export async function browserGame(t, server, { game: settings, wired, fakeTime, ...browser } = {}) {
  const white = await connect(t, server, { name: "Wanda" });
  const black = await connect(t, server, { name: "Boris" });
  const { game } = await white.must({ type: "create", color: "white", ...settings });
  await black.must({ type: "join", game });
  const page = await newBrowser(t, { token: white.welcome.token, ...browser });
  const wire = wired && (await tapWire(page));
  if (fakeTime) await page.clock.install();
  await page.goto(`${server.url}/g/${game}`);
  await see(region(page, "White"), "you");

  async function advance(moves) {
    for (const name of squaresOf(moves)) {
      const { turn } = await black.latest("state");
      await { white, black }[turn].must({ type: "move", game, square: name });
    }
  }
  /** Black's reply, once the game has reached `ply`. */
  async function reply(ply, name) {
    await black.next("state", (state) => state.ply === ply);
    await black.must({ type: "move", game, square: name });
  }
  return { page, wire, game, white, black, advance, reply };
}
