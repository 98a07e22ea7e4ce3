// Which language a page is in, and typing in Japanese.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { assertAccessible, closeChromium, newBrowser, tapWire, visit, visitAs } from "./browser.mjs";
import {
  browserGame,
  button,
  link,
  region,
  see,
  seeHeading,
  seeSquare,
  seeTitle,
  square,
} from "./screen.mjs";

after(closeChromium);

const RULES = {
  en: "How to play Othello",
  ja: "オセロの遊び方",
  fr: "Comment jouer à Othello",
  de: "So spielt man Othello",
};

async function seeRulesIn(page, language) {
  await seeHeading(page, RULES[language]);
  assert.equal(await page.locator("html").getAttribute("lang"), language);
}

const globe = (page) => page.locator(".language-switch:visible select");
const fullWidth = (text) =>
  text.replace(/[!-~]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) + 0xfee0));

/** The requests that are made to fail are no fault of the page's. */
const forgiveFailedRequests = ({ faults }) =>
  faults.splice(0, Infinity, ...faults.filter((fault) => !fault.includes("ERR_FAILED")));

test("the browser's first language that the site has decides", async (t) => {
  const server = await startServer(t);
  for (const [languages, language] of [
    [["ja-JP", "en"], "ja"],
    [["zxx", "de-AT", "en"], "de"],
    [["FR-ca"], "fr"],
    [["en-US", "ja"], "en"],
    [["fry", "und"], "en"],
  ]) {
    const page = await newBrowser(t);
    await page.addInitScript((value) => Object.defineProperty(navigator, "languages", { value }), languages);
    await page.goto(`${server.url}/rules?lang=constructor`);
    await seeRulesIn(page, language);
  }
});

test("?lang= holds for its tab, and the switch for the browser, until each is changed", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}/?lang=ja`, { locale: "de" });
  await link(page.getByRole("banner"), "ルール").click();
  await page.reload();
  await seeRulesIn(page, "ja");
  await seeTitle(page, "ルール · オセロ");
  await assertAccessible(page, "the rules in Japanese");
  const other = await page.context().newPage();
  await other.goto(`${server.url}/rules`);
  await seeRulesIn(other, "de");

  await page.goto(`${server.url}/rules?lang=en&x=1#here`);
  await seeRulesIn(page, "en");
  await globe(page).selectOption("fr");
  await seeRulesIn(page, "fr");
  await seeTitle(page, "Règles · Othello");
  assert.equal(page.url(), `${server.url}/rules?x=1#here`);
  await seeRulesIn(other, "fr");
  await page.reload();
  await seeRulesIn(page, "fr");

  await page.goto(`${server.url}/?lang=en`);
  await link(page, "Learn the rules").click();
  await globe(page).selectOption("ja");
  await seeRulesIn(page, "ja");
  await page.goBack();
  await page.waitForURL(`${server.url}/`);

  await button(page, "設定").click();
  await page.getByRole("dialog").getByRole("combobox").selectOption({ index: 0 });
  await seeHeading(page, "Einstellungen");
  await seeRulesIn(other, "de");
});

test("two players each have their own language, and a switch in the game loses nothing", async (t) => {
  const server = await startServer(t);
  const { page, wire, game, black, advance } = await browserGame(t, server, { wired: true });
  const french = await visitAs(t, black, page.url(), { locale: "fr" });
  await region(french, "Noir").waitFor();
  await page.getByRole("textbox", { name: "Message" }).fill("よろしく");
  await globe(page).selectOption("ja");
  await seeHeading(page, "あなたの番");
  assert.equal(await page.getByRole("textbox", { name: "メッセージ" }).inputValue(), "よろしく");
  assert.equal(wire.sent.filter(({ type }) => type === "hello").length, 1);

  await advance("e3");
  await see(
    page.getByRole("log", { name: "読み上げ" }),
    "白がe3に打ち、e4の1石を返しました。黒の番。白4、黒1。",
  );
  await see(
    french.getByRole("log", { name: "Annonces" }),
    /Blanc joue e3 et retourne 1 pion\s: e4\. À vous de jouer\./,
  );
  await advance("f3");
  await see(page, "定石：斜め取り");
  await black.must({ type: "resign", game });
  await see(page, "黒が投了しました。公式スコアは白64、黒0です。");
  await seeHeading(french, "Vous perdez");
});

test("nothing shows until the words have come, however late or after whatever failure", async (t) => {
  const server = await startServer(t);
  const page = await newBrowser(t, { locale: "ja" });
  await page.clock.install();
  await page.route("**/*.json", (route) => route.abort());
  await page.goto(`${server.url}/rules`);
  await button(page, "↻").waitFor();
  assert.equal(await page.locator("body").innerText(), "↻");
  assert.equal(await page.locator("html").getAttribute("lang"), "ja");
  await page.unrouteAll();
  await page.clock.fastForward(3000);
  await seeRulesIn(page, "ja");

  await page.route("**/de.*.json", (route) => route.abort());
  await globe(page).selectOption("de");
  await see(page, "言語を読み込めませんでした。");
  assert.equal(await globe(page).inputValue(), "ja");
  await button(page, "設定").click();
  await page.getByRole("dialog").getByRole("combobox").selectOption("de");
  await see(page.getByRole("dialog"), "言語を読み込めませんでした。");
  await page.reload();
  await seeRulesIn(page, "ja");
  forgiveFailedRequests(page);
});

test("a refusal is worded from its reason and arguments, and one without words is still told", async (t) => {
  const server = await startServer(t);
  const name = "{name} <b>x</b>";
  await register(t, server, name);
  const page = await newBrowser(t, { locale: "de" });
  const wire = await tapWire(page);
  await page.clock.install();
  await page.route("**/de.refusal-*", (route) => route.abort());
  await page.goto(server.url);
  await page.getByRole("button", { name: /^Du spielst als Gast \d{4}$/ }).click();
  const rename = async (to, words) => {
    await page.getByLabel("Dein Name").fill(to);
    await page.getByLabel("Dein Name").press("Enter");
    await see(page.getByRole("dialog").getByRole("alert"), words);
  };

  await rename(name, /^Antwort des Servers, auf Englisch: .* is a member's name/);
  await page.unroute("**/de.refusal-*");
  await page.clock.fastForward(10_000);
  await rename(name, `„${name}“ ist der Name eines Mitglieds.`);

  wire.down = (message) => {
    if (message.type !== "error") return true;
    wire.toBrowser({ ...message, reason: "full_moon", message: "not tonight" });
    return false;
  };
  await rename(name, "Antwort des Servers, auf Englisch: not tonight.");
  forgiveFailedRequests(page);
});

test("a tab that has been open a while needs no more files for its dialogs and refusals", async (t) => {
  const server = await startServer(t);
  const { page } = await browserGame(t, server, { fakeTime: true });
  const finished = (matches) => page.waitForEvent("requestfinished", matches);
  const exports = async (request, name) => (await (await request.response()).text()).includes(` as ${name}}`);
  const fetched = [
    ...["OptionsDialog", "PlayerDialog", "TransferDialog"].map((name) =>
      finished((request) => exports(request, name)),
    ),
    ...["options", "player", "share", "refusal"].map((part) =>
      finished((request) => request.url().includes(`/en.${part}-`)),
    ),
  ];
  await page.clock.fastForward(20_000);
  await Promise.all(fetched);
  await server.stop();
  await button(page, "Options").click();
  await see(page, "Confirm each move");
});

test("numbers, dates, lists and plurals follow the language, also in what was said before a switch", async (t) => {
  const server = await startServer(t);
  const host = await connect(t, server);
  const { game } = await host.must({ type: "create", clock: { initial_ms: 3_690_000, increment_ms: 1500 } });
  const page = await visit(t, `${server.url}/g/${game}`, { locale: "de" });
  await see(page, /1 Stunde, 1 Minute und 30 Sekunden pro Person, plus 1,5 Sekunden pro Zug/);
  await globe(page).selectOption("ja");
  await see(page, "各1時間1分30秒、1手ごとに1.5秒加算");

  await page.goto(`${server.url}/replay`);
  await page.locator("textarea").fill("Id,Date,Moves,Table\n1,2026-03-09,f5d6,2\n2,2026-03-10,f5d6a1,2");
  await button(page, "開く").click();
  for (const text of [
    "2026/03/09",
    "使っていない列：「Id」、「Table」",
    "2局目（3行目）の3手目：黒がa1に打っても",
  ])
    await see(page, text);
  await globe(page).selectOption("fr");
  for (const text of ["9 mars 2026", /^1 partie$/, /coup 3\s: a1 ne retourne aucun pion pour Noir\./])
    await see(page, text);
  await page.reload();
  await see(page, /Colonnes non utilisées\s: «\sId\s», «\sTable\s»\./);
});

test("a form objects in the page's language, and then takes the corrected value", async (t) => {
  const server = await startServer(t);
  const page = await visit(t, `${server.url}/?lang=fr`);
  await page.getByLabel(/^Autre Au choix/).check();
  const minutes = page.getByLabel("Minutes par joueur");
  await minutes.fill("0");
  await minutes.press("Enter");
  assert.match(await minutes.evaluate((field) => field.validationMessage), /entre 0,1 et 1440\.$/);
  await minutes.fill("1,440");
  assert.equal(await minutes.evaluate((field) => field.validity.valid), false);
  await minutes.fill("");
  await minutes.pressSequentially("２,5");
  await minutes.press("Enter");
  await page.waitForURL(/\/g\//);
  await see(page, /^2\sminutes 30\ssecondes par joueur/);

  await page.goto(`${server.url}/login`);
  await page.getByRole("textbox", { name: "Nom" }).press("Enter");
  assert.equal(
    await page.getByRole("textbox", { name: "Nom" }).evaluate((field) => field.validationMessage),
    "Veuillez remplir ce champ.",
  );
  await page.getByRole("textbox", { name: "Nom" }).fill("Anne");
  await page.getByLabel("Mot de passe").fill("x");
  await page.keyboard.press("Enter");
  await see(page, "Le nom ou le mot de passe est incorrect.");
});

test("the Enter or Escape that ends a composition neither sends a form nor closes a dialog", async (t) => {
  const server = await startServer(t);
  const { page, wire, black } = await browserGame(t, server, { wired: true });
  const devtools = await page.context().newCDPSession(page);
  const key = (name, windowsVirtualKeyCode, text) =>
    devtools.send("Input.dispatchKeyEvent", { type: "keyDown", key: name, windowsVirtualKeyCode, text });
  const compose = (text) =>
    devtools.send("Input.imeSetComposition", { text, selectionStart: 0, selectionEnd: 0 });

  await page.getByRole("textbox", { name: "Message" }).focus();
  // Safari's order: the composition ends, and then the key comes.
  await compose("よろしく");
  await devtools.send("Input.insertText", { text: "宜しく" });
  await key("Enter", 229, "\r");
  await compose("おねがい");
  await key("Enter", 13, "\r");
  await devtools.send("Input.insertText", { text: "お願いします" });
  await page.keyboard.press("Enter");
  assert.equal((await black.next("chat")).text, "宜しくお願いします");

  await page.getByRole("button", { name: /^Playing as/ }).click();
  await page.getByLabel("Your name").fill("");
  await compose("やまだ");
  await key("Escape", 27);
  await devtools.send("Input.insertText", { text: "山田" });
  await key("Enter", 229, "\r");
  await devtools.send("Input.insertText", { text: "花子" });
  await page.keyboard.press("Enter");
  await see(region(page, "White"), "山田花子");
  assert.equal(wire.sent.filter(({ type }) => type === "rename").length, 1);
});

test("codes, links and squares typed full-width are understood", async (t) => {
  const server = await startServer(t);
  const host = await connect(t, server, { name: "Ann" });
  const page = await newBrowser(t, { locale: "ja" });
  const enter = async (text) => {
    await page.goto(server.url);
    await page.getByLabel("対局コードまたはリンク").fill(text);
    await page.keyboard.press("Enter");
  };
  let game;
  for (const typed of [
    (code) => fullWidth(code.toLowerCase()),
    (code) => `コードは「${fullWidth(code.slice(0, 4))}ー${fullWidth(code.slice(4))}」です。`,
    (code) => `${fullWidth(`${server.url}/g/${code}`)}、どうぞ`,
  ]) {
    ({ game } = await host.must({ type: "create", color: "black" }));
    await enter(typed(game));
    await seeHeading(page, "あなたの番");
    assert.equal(new URL(page.url()).pathname, `/g/${game}`);
  }
  await page.goto(`${server.url}/g/${fullWidth(game)}`);
  await square(page, "d4").focus();
  for (const key of "ｅ３") await page.locator(":focus").dispatchEvent("keydown", { key });
  await page.keyboard.press("Enter");
  await seeSquare(page, "e3, 白, 直前の手");

  await page.goto(`${server.url}/replay`);
  await page.locator("textarea").fill("Ｆ５　ｄ６　Ｃ５ｆ４え３");
  await button(page, "開く").click();
  await seeSquare(page, "e3, 黒, 直前の手");

  await host.must({ type: "transfer" });
  await enter(fullWidth((await host.latest("transfer_code")).code).replace("－", "ー"));
  await button(page, "続ける").click();
  await button(page, "コードを使う").click();
  await button(page, "プレイヤー名：Ann").waitFor();
});

test("names are in the language's order, and a guest is found by the name that is shown", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  await root.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await root.latest("tournament");
  const sorted = ["Bot 9", "Bot 10", "Émile", "Zoe", "アオキ", "いとう", "ウエダ"];
  const entrants = [];
  for (const name of [...sorted].reverse())
    entrants.push((await register(t, server, name)) && { name: `＠${name}` });
  await root.must({ type: "add_entrants", tournament, entrants });
  const page = await visitAs(t, root, `${server.url}/t/${tournament}`, { locale: "ja" });
  await see(page, "招待中");
  assert.deepEqual(await page.getByRole("list", { name: "招待中" }).locator("bdi").allTextContents(), sorted);

  const number = (await connect(t, server)).welcome.player.name.slice(-4);
  await page.goto(`${server.url}/admin`);
  await page.getByLabel("会員やオンラインのゲストを検索").fill(`ゲスト${fullWidth(number)}`);
  await see(page.getByRole("list"), `ゲスト${number}`);
});

test("a chosen name that reads like one of the server's is set in quotes", async (t) => {
  const server = await startServer(t);
  const { page, black } = await browserGame(t, server);
  await globe(page).selectOption("de");
  for (const name of ["gast 1234", "Computer, Stufe 8", "Anonym"]) {
    await black.must({ type: "rename", name });
    await see(region(page, "Schwarz"), `„${name}“`);
  }
  await black.must({ type: "rename", name: "Gastwirt" });
  await see(region(page, "Schwarz"), /^Gastwirt$/);
});

test("on a small phone on its side, an offer lies clear of the buttons below it", async (t) => {
  const viewport = { width: 568, height: 320 };
  const { page, game, black, advance } = await browserGame(t, await startServer(t), { viewport });
  await advance("e3f3");
  await black.must({ type: "offer", game, kind: "takeback" });
  for (const [language, yes] of [
    ["ja", "受ける"],
    ["fr", "Oui"],
    ["de", "Ja"],
  ]) {
    await globe(page).selectOption(language);
    await button(page, yes).waitFor();
    const [offer, buttons] = [
      await page.locator(".turn p").boundingBox(),
      await page.locator(".actions").boundingBox(),
    ];
    assert.ok(offer.y + offer.height <= buttons.y, language);
    assert.ok(buttons.height < 50, `${language}: one row of buttons`);
  }
});
