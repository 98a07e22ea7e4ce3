// No page has text that bypasses the catalogue, and each fits a phone in each language.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { closeChromium } from "./browser.mjs";
import { catalogues, tour } from "./tour.mjs";

after(closeChromium);

const JAPANESE = {
  root: "長谷川 五郎",
  friend: "勅使河原 美智子",
  bot: "ボット一号",
  event: "全日本オセロ選手権大会 東京ブロック予選",
  entrants: ["高梨 悠介", "佐々木 惣平", "アレクサンドラ パパドプロス", "東 秀樹", "武者小路 実篤"],
};
const EUROPEAN = {
  root: "Maximilian Papadopoulos",
  friend: "Jean-Baptiste Schwarzenberger",
  bot: "Rechenknecht",
  event: "Norddeutsche Vereinsmeisterschaft",
  entrants: [
    "Marie-Thérèse van den Berg",
    "Jürgen Müller",
    "Bo Li",
    "Émile Zöllner",
    "Christopher Takanashi",
  ],
};

/** With Cyrillic letters for the Latin ones, outside its arguments and tags. */
const disguised = (entry) =>
  typeof entry === "string"
    ? entry.replace(/\{\w+\}|<\/?\w+>|[a-z]/gi, (piece) =>
        piece.length > 1 ? piece : String.fromCharCode(piece.charCodeAt(0) + 0x3cf),
      )
    : Object.fromEntries(Object.entries(entry).map(([form, text]) => [form, disguised(text)]));

/** Runs in the page: reports each text and label that is ever in it, however briefly. */
function reportTexts() {
  const reported = new Set();
  const report = (text) => !text || reported.has(text) || window.report(reported.add(text) && text);
  new MutationObserver(() => {
    for (const element of document.querySelectorAll("#app, #app :not(option[lang])")) {
      for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) report(node.data);
      for (const name of ["aria-label", "title", "placeholder", "alt"]) report(element.getAttribute(name));
    }
    if (document.querySelector("main")) report(document.title);
  }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
}

/** The same in every language: addresses, codes, squares, keys, file formats and browsers. */
const NEUTRAL =
  /(http:\/\/)?127\.0\.0\.1\S*|^\w+\.ELO$|\b[0-9A-Z]{4}-?[0-9A-Z]{4}\b|([a-h][1-8])+|^[a-hs]$|^a–h|^n, p$|GGF|PGN|SGF|JSON|PNG|SVG|^Chrome, \w+$/g;

test("in a pseudo-language, no Latin letter shows on any page or dialog", async (t) => {
  const pseudo = Object.fromEntries(
    Object.entries(catalogues.en).map(([key, entry]) => [key, disguised(entry)]),
  );
  const texts = new Set();
  let lastPage;
  async function prepare(page) {
    await page.exposeFunction("report", (text) => texts.add(text));
    await page.addInitScript(reportTexts);
    // It stands in for Japanese, in which Intl writes no Latin letter either. Each part keeps its own keys.
    await page.route("**/assets/ja.*.json", async (route) => {
      const keys = Object.keys(await (await fetch(route.request().url())).json());
      await route.fulfill({ json: Object.fromEntries(keys.map((key) => [key, pseudo[key]])) });
    });
  }
  const look = (page) => {
    lastPage = page;
  };
  await tour(t, { catalogue: pseudo, names: JAPANESE, device: { locale: "ja" }, prepare, look });

  // One such text is planted, to show that it would be found.
  await lastPage.evaluate(() => document.querySelector("main").setAttribute("title", "Planted"));
  await lastPage.evaluate(() => window.report(""));
  // An encoding's preview shows the file as that encoding would read it.
  const isPreview = (text) => /^[^a-z]*R[^a-z]*c[^a-z]*$/i.test(text);
  assert.deepEqual(
    [...texts].filter((text) => /[a-z]/i.test(text.replace(NEUTRAL, "")) && !isPreview(text)),
    ["Planted"],
  );
});

/** Runs in the page: what is wider than its place, and with `wholeWords` what breaks inside a word or a name. */
function misfits(wholeWords) {
  const found = [];
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.documentElement;
  if (root.scrollWidth > root.clientWidth) found.push(`it is ${root.scrollWidth} px wide`);
  for (const table of wholeWords ? root.querySelectorAll(".table") : [])
    if (table.scrollWidth > table.clientWidth) found.push("a table scrolls sideways");
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let text = walker.nextNode(); text; text = walker.nextNode()) {
    const holder = text.parentElement;
    if (!text.data.trim() || !holder.checkVisibility({ visibilityProperty: true })) continue;
    const ancestors = [];
    for (let each = holder; each; each = each.parentElement) ancestors.push(getComputedStyle(each));
    // For screen readers only.
    if (ancestors.some(({ clipPath }) => clipPath !== "none")) continue;
    range.selectNodeContents(text);
    const { left, right } = range.getBoundingClientRect();
    const box = holder
      .closest("button, .button, label, .card, .prompt, dialog, body")
      .getBoundingClientRect();
    const mayBeCut = holder.closest("bdi, .brand, .embed a, .player .who, .moves ol, .table, .wall");
    if (!mayBeCut && (left < box.left - 1 || right > box.right + 1)) found.push(`“${text.data}” sticks out`);
    if (!wholeWords || holder.closest("code")) continue;
    for (const { 0: word, index } of text.data.matchAll(
      holder.matches("bdi") && (holder.closest(".from") || !holder.closest(".lines"))
        ? /\p{L}{1,12}/gu
        : /\p{sc=Latin}+/gu,
    )) {
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) found.push(`“${word}” breaks`);
    }
  }
  return found;
}

for (const [locale, names] of [
  ["ja", JAPANESE],
  ["de", EUROPEAN],
  ["fr", EUROPEAN],
]) {
  test(`every page and dialog fits 360 px in ${locale}, even with text twice as large`, async (t) => {
    const faults = new Map();
    const devtools = new Map();
    const prepare = async (page) => devtools.set(page, await page.context().newCDPSession(page));
    async function look(page, stop) {
      for (const standard of [32, 16]) {
        await devtools.get(page).send("Page.setFontSizes", { fontSizes: { standard } });
        await page.waitForFunction(
          (size) => getComputedStyle(document.documentElement).fontSize === `${size}px`,
          standard,
        );
        for (const fault of await page.evaluate(misfits, standard === 16))
          faults.set(`${standard} px: ${fault}`, stop);
      }
    }
    await tour(t, {
      catalogue: catalogues[locale],
      names,
      device: { locale, viewport: { width: 360, height: 640 } },
      prepare,
      look,
    });
    assert.deepEqual(
      [...faults].map(([fault, stop]) => `${stop}, ${fault}`),
      [],
    );
  });
}
