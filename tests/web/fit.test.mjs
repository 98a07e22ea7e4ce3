// Long names, many players and large text fit their screens.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { administrator, BLITZ, ratedGame, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, visit, visitAs } from "./browser.mjs";
import { createArena, foundClub } from "./events.mjs";
import { see, TO_A_PASS } from "./screen.mjs";

after(closeChromium);

const GIVEN = [
  "Alexandra",
  "Jean-Baptiste",
  "Yusuke",
  "Maximilian",
  "Bo",
  "Christopher",
  "Marie-Thérèse",
  "Wei",
];
const FAMILY = ["Papadopoulos", "van den Berg", "Takanashi", "Schwarzenberger", "Li"];
const NAMES = GIVEN.flatMap((given) => FAMILY.map((family) => `${given} ${family}`));

async function startEvent(director) {
  await director.must({ type: "create_tournament", name: "National championship", over_the_board: true });
  const { tournament } = await director.latest("tournament");
  const entrants = NAMES.map((name, seed) => ({ name, rating: 2000 - seed }));
  await director.must({ type: "add_entrants", tournament, entrants });
  await director.must({ type: "direct_tournament", tournament, action: "start" });
  await director.must({ type: "watch_tournament", tournament });
  await director.next("tournament", ({ round }) => round === 1);
  return tournament;
}

/** The names under `selector` that can be read whole. */
const legibleIn = (page, selector) =>
  page.locator(`${selector} bdi`).evaluateAll((names) =>
    names
      .filter((name) => {
        const range = document.createRange();
        range.selectNodeContents(name);
        return [...range.getClientRects()].every(({ left, right, top, bottom }) =>
          [
            [left + 3, top + 3],
            [right - 3, bottom - 3],
          ].every(([x, y]) => document.elementFromPoint(x, y) === name),
        );
      })
      .map((name) => name.textContent),
  );

for (const viewport of [
  { width: 1920, height: 1080 },
  { width: 1024, height: 768 },
]) {
  test(`the wall's pages show every name whole, at ${viewport.width} px`, async (t) => {
    const server = await startServer(t);
    const tournament = await startEvent(await register(t, server, "Dee"));
    const page = await visit(t, `${server.url}/t/${tournament}/wall`, { viewport, fakeTime: true });
    await see(page, "Board 1");
    const seen = { ".wall-boards": new Set(), tbody: new Set() };
    for (let turn = 0; turn < 8; turn++) {
      await page.screenshot({ clip: { x: 0, y: 0, width: 1, height: 1 } });
      for (const [selector, names] of Object.entries(seen))
        for (const name of await legibleIn(page, selector)) names.add(name);
      await page.clock.fastForward(15_000);
    }
    for (const names of Object.values(seen))
      assert.deepEqual(
        NAMES.filter((name) => !names.has(name)),
        [],
      );
  });
}

/** The words of names that are broken across lines. */
const brokenWords = (page) =>
  page.locator("main bdi").evaluateAll((names) =>
    names.flatMap(({ firstChild: text }) =>
      [...(text?.data ?? "").matchAll(/\p{L}+/gu)]
        .filter(({ 0: word, index }) => {
          const range = document.createRange();
          range.setStart(text, index);
          range.setEnd(text, index + word.length);
          return new Set([...range.getClientRects()].map(({ top }) => top)).size > 1;
        })
        .map(([word]) => word),
    ),
  );

test("no page scrolls sideways at 360 px, even with text twice as large, and no name breaks in a word", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server, "Maximilian Papadopoulos");
  const bob = await register(t, server, "Jean-Baptiste Schwarzenberger");
  const tournament = await startEvent(root);
  const over = await ratedGame(root, bob);
  for (const [ply, square] of TO_A_PASS.match(/../g).entries())
    await [root, bob][ply % 2].must({ type: "move", game: over, square });
  await bob.must({ type: "resign", game: over });
  const playing = await ratedGame(root, bob);
  await bob.must({ type: "offer", game: playing, kind: "draw" });
  const invite = (await (await connect(t, server)).must({ type: "create", public: true, clock: BLITZ })).game;

  const { club } = await foundClub(root, { name: "Norddeutsche Vereinsmeisterschaft" }, [bob]);
  const arena = await createArena(root, { club });
  for (const each of [root, bob]) await each.must({ type: "enter", tournament: arena });

  const page = await visitAs(t, root, server.url, { viewport: { width: 360, height: 640 } });
  const devtools = await page.context().newCDPSession(page);
  const faults = [];
  for (const [path, words] of [
    ["", "Quick pairing"],
    ["rules", "outflank|flip"],
    [`g/${playing}`, "offers a draw"],
    [`g/${over}`, "resign"],
    [`g/${over}/review`, "Turning points"],
    [`g/${invite}`, "invites you"],
    ["replay", "Step through"],
    ["leaderboard", "1662"],
    ["u/Maximilian Papadopoulos", "\\+162"],
    ["account", "Change password"],
    ["admin", "Members only"],
    ["tournaments", "National"],
    [`t/${tournament}`, "Takanashi"],
    ["clubs", "Norddeutsche"],
    [`c/${club}`, "Schwarzenberger"],
    [`t/${arena}`, "Schwarzenberger"],
    ["league", "No bot"],
  ]) {
    await page.goto(`${server.url}/${path}`);
    await see(page.getByRole("main"), new RegExp(words));
    for (const standard of [16, 32]) {
      await devtools.send("Page.setFontSizes", { fontSizes: { standard } });
      await page.waitForFunction(
        (size) => getComputedStyle(document.documentElement).fontSize === `${size}px`,
        standard,
      );
      const width = await page.evaluate(() => document.documentElement.scrollWidth);
      if (width > 360) faults.push(`/${path} is ${width} px wide with ${standard} px text`);
      if (standard === 16) faults.push(...(await brokenWords(page)).map((word) => `/${path} breaks ${word}`));
    }
  }
  assert.deepEqual(faults, []);
});
