// Builds embed.html, which shows a game inside another site's page and shares no file with the client.
import { readFileSync } from "node:fs";
import { bundle, hashOf, only, sourcePath } from "./standalone.mjs";

/** The entries that it carries, in every language. */
const KEYS = new RegExp(
  "^(embed|name|color|format|result\\.(wins|draw))\\.|^(site\\.(name|reconnecting)|board\\.counts|result\\.aborted|" +
    "game\\.(turn_of|color_passes)|play\\.clock_of|terms\\.\\w+_left|moves\\.(to_\\w+|previous|next)|share\\.embed_title)$",
);

/** Resolves with the files by their paths. */
export async function buildEmbed(catalogues, target, noScript) {
  const script = await bundle("embed/main.tsx", target, { CATALOGUES: only(KEYS, catalogues) });
  const style = await bundle("embed/embed.css", target);
  const pathOf = (contents, type) => `assets/embed-${hashOf(contents, "hex").slice(0, 8)}.${type}`;
  const [js, css] = [pathOf(script, "js"), pathOf(style, "css")];
  const page = readFileSync(sourcePath("embed/embed.html"), "utf8")
    .replace("<!-- assets -->", `<link rel="stylesheet" href="/${css}"><script defer src="/${js}"></script>`)
    .replace("<!-- no script -->", noScript);
  return { "embed.html": page, [js]: script, [css]: style };
}
