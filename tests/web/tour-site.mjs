// The tour's stops at the operator's notice and pages, and at an embedded game.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { connect } from "../support/client.mjs";
import { BLITZ } from "../support/members.mjs";
import { scratchFolder, startServer } from "../support/programs.mjs";

/** A server whose operator has set those. `pages` has each file's Markdown by its name, and `logo` is SVG. */
export function startSite(t, { name, notice, logo, pages }) {
  const args = [];
  if (name) args.push("--site-name", name);
  if (notice) args.push("--site-notice", notice);
  if (logo) {
    const file = join(scratchFolder(), "logo.svg");
    writeFileSync(file, logo);
    args.push("--site-logo", file);
  }
  if (pages) {
    const folder = scratchFolder();
    for (const [file, text] of Object.entries(pages)) writeFileSync(join(folder, file), text);
    args.push("--site-pages", folder);
  }
  return startServer(t, { args });
}

export const logoOf = (width, height) =>
  `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"><rect width="100%" height="100%" fill="#c33"/></svg>`;

/** It has a server of its own, for which `guideFor(client, server)` gives a guide. */
export async function atTheSite(t, guideFor, { event, entrants }) {
  const list = entrants.map((name) => `- [${name}](/rules)`).join("\n");
  const server = await startSite(t, {
    name: event,
    notice: entrants.join("\n"),
    logo: logoOf(300, 100),
    pages: {
      "terms.md": `# ${entrants[0]}\n\n## ${entrants[1]}\n\n${list}\n\n> 1\n\n| 1 | 2 |\n|---|---|\n| 3 | 4 |\n`,
    },
  });
  const [white, black] = [
    await connect(t, server, { name: entrants[0] }),
    await connect(t, server, { name: entrants[1] }),
  ];
  const guide = await guideFor(white, server);
  const { page, go, stop, press } = guide;
  await page.goto(`${server.url}/about/terms`);
  await page.locator("article table").waitFor();
  await stop("button.dismiss");

  const { game } = await white.must({ type: "create", color: "white", clock: BLITZ });
  // The embed's words are built in, so they need not be those of the guide's catalogue.
  async function lookAt(selector) {
    await page.locator(selector).waitFor();
    await guide.look(`the embed's ${selector}`);
  }
  await page.goto(`${server.url}/g/${game}/embed`);
  await lookAt(".sentence p:not(:empty)");
  await black.must({ type: "join", game });
  await white.must({ type: "move", game, square: "e3" });
  await black.must({ type: "move", game, square: "f3" });
  await lookAt(".time.running");
  await black.must({ type: "resign", game });
  await lookAt(".steps");
  await go(`/g/${game}`, "result.why.resignation");
  await press("button.share");
  await guide.unfold("share.embed");
  await stop("share.embed_private");
}
