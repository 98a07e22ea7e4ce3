// Every page and dialog, in both themes and at both ends of the widths: axe must find nothing, and a picture of
// each is left in build/screenshots, to be looked at.
import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { root } from "../support/programs.mjs";
import { closeChromium, violationsOn } from "../web/browser.mjs";
import { catalogues, tour } from "../web/tour.mjs";

after(closeChromium);

const names = {
  root: "Ann Lee",
  friend: "Bo Ray",
  bot: "Corners",
  event: "Spring Open",
  entrants: ["Marie van den Berg", "Jürgen Müller", "Cy Li", "Émile Zöllner", "Dee Takanashi"],
};

for (const [width, height] of [
  [360, 720],
  [1280, 800],
]) {
  test(`axe finds nothing at ${width} px, in light or dark`, async (t) => {
    const found = [];
    let count = 0;
    async function look(page, stop) {
      const number = String(++count).padStart(3, "0");
      for (const colorScheme of ["dark", "light"]) {
        await page.emulateMedia({ colorScheme });
        await page.screenshot({
          path: join(root, `build/screenshots/${width}-${colorScheme}/${number}-${stop}.png`),
          fullPage: (await page.locator("dialog[open]").count()) === 0,
        });
        for (const violation of await violationsOn(page)) found.push(`${stop}, ${colorScheme}: ${violation}`);
      }
    }
    await tour(t, { catalogue: catalogues.en, names, device: { viewport: { width, height } }, look });
    assert.deepEqual(found, []);
  });
}
