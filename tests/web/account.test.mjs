// Recovery codes, the list of logins, and a player's own data.
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, PASSWORD, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, newBrowser, tapWire, visit, visitAs } from "./browser.mjs";
import { agree, button, link, playingAs, region, saveCodes, see, seeHeading, signIn } from "./screen.mjs";

after(closeChromium);

const NEW_PASSWORD = "battery staple";

async function downloaded(control) {
  const [download] = await Promise.all([control.page().waitForEvent("download"), control.press("Enter")]);
  return readFile(await download.path(), "utf8");
}

test("a new member's codes outlast the redirect and a lost connection, and are stored nowhere", async (t) => {
  const server = await startServer(t);
  const page = await newBrowser(t, { permissions: ["clipboard-read", "clipboard-write"] });
  const wire = await tapWire(page);
  await page.goto(`${server.url}/register`);
  await signIn(page, "Register", "Ann");
  await page.waitForURL(`${server.url}/`);
  await playingAs(page, "Ann").waitFor();
  const welcomed = new Promise((resolve) => {
    wire.down = ({ type }) => type !== "welcome" || !resolve();
  });
  await wire.cut();
  await welcomed;
  await page.keyboard.press("Enter");
  await page.mouse.click(2, 200);
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Escape");

  const shown = await page.getByRole("textbox", { name: "Recovery codes" }).inputValue();
  await button(page, "Copy").press("Enter");
  await button(page, "Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), shown);
  assert.equal(
    await downloaded(button(page, "Download")),
    `Recovery codes of Ann at ${server.url}\n\n${shown}\n`,
  );
  const stored = JSON.stringify([
    await page.context().storageState({ indexedDB: true }),
    await page.evaluate(() => [{ ...sessionStorage }, history.state, location.href]),
  ]);
  const codes = await saveCodes(page);
  assert.equal(new Set(codes).size, 10);
  assert.deepEqual(
    codes.filter((code) => stored.includes(code)),
    [],
  );
  await connect(t, server, { name: "Ann", recovery_code: codes[9], password: NEW_PASSWORD });
});

test("a code replaces a forgotten password, also on a closed site, and only once", async (t) => {
  const server = await startServer(t);
  const [used, code] = (await register(t, server, "Ann")).welcome.recovery_codes;
  await connect(t, server, { name: "Ann", recovery_code: used, password: PASSWORD });
  await (await administrator(t, server)).must({ type: "set_access", closed: true });
  const page = await visit(t, `${server.url}/account`);
  await page.getByLabel("Name").fill("ann");
  await link(page, "Forgot your password?").click();
  await seeHeading(page, "Forgot your password?");
  await page.getByLabel("Name").fill("ann");
  await page.getByLabel("New password").fill(NEW_PASSWORD);
  await page.getByLabel("Recovery code").fill(used);
  await page.keyboard.press("Enter");
  await see(page, "The name or the recovery code is wrong, or the code is used up.");

  const fullWidth = code
    .toLowerCase()
    .replace(/\w/g, (each) => String.fromCharCode(each.charCodeAt(0) + 0xfee0));
  await page.getByLabel("Recovery code").fill(fullWidth.replaceAll("-", "ー"));
  await page.keyboard.press("Enter");
  await see(region(page, "Recovery codes"), "You have 8 codes left.");
  await connect(t, server, { name: "Ann", password: NEW_PASSWORD });
});

test("codes are replaced on request and with the password, and go when the login ends", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const page = await visitAs(t, root, `${server.url}/account`);
  await see(page, "You have no codes.");

  const ann = await register(t, server, "Ann");
  const own = await visitAs(t, ann, `${server.url}/account`);
  await button(own, "Make new codes").press("Enter");
  const password = own.getByRole("dialog").getByLabel("Password");
  await password.fill("not the password");
  await password.press("Enter");
  await see(own.getByRole("dialog"), "password is wrong");
  await password.fill(PASSWORD);
  await password.press("Enter");
  await see(own, "Any earlier codes no longer work.");
  const made = await saveCodes(own);
  assert.equal(new Set([...made, ...ann.welcome.recovery_codes]).size, 20);

  await own.getByLabel("Present password").fill(PASSWORD);
  await own.getByLabel("New password").fill(NEW_PASSWORD);
  await own.keyboard.press("Enter");
  await see(own.getByRole("dialog"), "Your password is changed");
  const [code] = (await own.getByRole("textbox", { name: "Recovery codes" }).inputValue()).split("\n");
  assert.ok(!made.includes(code));
  await connect(t, server, { name: "Ann", recovery_code: code, password: PASSWORD });
  await own.getByRole("dialog").waitFor({ state: "detached" });
});

test("a member ends another login, and members and guests download their data", async (t) => {
  const server = await startServer(t);
  const ann = await register(t, server, "Ann");
  const other = await visitAs(t, await connect(t, server, { name: "Ann", password: PASSWORD }), server.url);
  await playingAs(other, "Ann").waitFor();
  const page = await visitAs(t, ann, `${server.url}/account`);
  const logins = region(page, "Where you are logged in").getByRole("listitem");
  await see(logins.first(), "this device");
  await see(logins.nth(1), "last used around");
  await button(logins.nth(1), "End").click();
  await agree(page, "End");
  await see(other, "You were logged out here");
  await logins.nth(1).waitFor({ state: "detached" });

  const dataIn = async (each) =>
    JSON.parse(await downloaded(each.getByRole("button", { name: /^Download my data/ })));
  assert.equal((await dataIn(page)).account[0].name, "Ann");
  const guest = await connect(t, server, { name: "Gus" });
  await guest.must({ type: "create" });
  const guests = await visitAs(t, guest, `${server.url}/rules`);
  await playingAs(guests, "Gus").click();
  assert.equal((await dataIn(guests)).account[0].name, "Gus");

  await button(logins.first(), "End").press("Enter");
  await agree(page, "Log out");
  await playingAs(page, "Guest").waitFor();
});
