// Builds what makes the site installable: its icons, its manifest, and the service worker with the offline page.
import { readFileSync } from "node:fs";
import { drawIcons } from "./icons.mjs";
import { bundle, hashOf, only, sourcePath } from "./standalone.mjs";

/** The entries that each of the two programs carries, in every language. */
const WORKERS_KEYS = /^(device\.push|name|color|format|result(?!\.(wins|won|lost)\.))\.|^site\.name$/;
const OFFLINE_KEYS = /^device\.offline\.|^site\.name$/;

/** One file that needs no other, and the policy that allows just its own style and script. */
async function offlinePage(catalogues, target) {
  const style = await bundle("worker/offline-page.css", target);
  const script = await bundle("worker/offline-page.ts", target, {
    CATALOGUES: only(OFFLINE_KEYS, catalogues),
  });
  const allowed = (text) => `'sha256-${hashOf(text, "base64")}'`;
  return {
    html: readFileSync(sourcePath("worker/offline-page.html"), "utf8")
      .replace("<!-- style -->", () => `<style>${style}</style>`)
      .replace("<!-- script -->", () => `<script>${script}</script>`),
    policy:
      `default-src 'none'; style-src ${allowed(style)}; script-src ${allowed(script)}; img-src data:; ` +
      "connect-src 'self'; base-uri 'none'; frame-ancestors 'none'",
  };
}

function manifest(catalogues, icons) {
  const name = catalogues.en["site.name"];
  const names = Object.entries(catalogues).map(([language, entries]) => [language, entries["site.name"]]);
  const icon = (src, size, purpose) => ({ src, sizes: `${size}x${size}`, type: "image/png", purpose });
  return JSON.stringify({
    id: "/",
    start_url: "/",
    scope: "/",
    name,
    name_localized: Object.fromEntries(names.filter(([, each]) => each !== name)),
    display: "standalone",
    theme_color: "#f3f1eb",
    background_color: "#f3f1eb",
    icons: [icon(icons.small, 192), icon(icons.large, 512), icon(icons.maskable, 512, "maskable")],
  });
}

/** Resolves with the `files` by their paths, and the `tags` that name them in the page. */
export async function buildInstallable(catalogues, target) {
  const files = {};
  const icons = {};
  for (const [name, png] of Object.entries(drawIcons())) {
    const path = `assets/${name}-${hashOf(png, "hex").slice(0, 8)}.png`;
    files[path] = png;
    icons[name] = `/${path}`;
  }
  files["manifest.webmanifest"] = manifest(catalogues, icons);
  files["worker.js"] = await bundle("worker/worker.ts", target, {
    CATALOGUES: only(WORKERS_KEYS, catalogues),
    OFFLINE_PAGE: await offlinePage(catalogues, target),
    ICONS: { icon: icons.small, badge: icons.badge },
  });
  const tags = [
    // Otherwise it is fetched without the login that a proxy may ask for.
    '<link rel="manifest" href="/manifest.webmanifest" crossorigin="use-credentials">',
    `<link rel="apple-touch-icon" href="${icons.apple}">`,
  ];
  return { files, tags };
}
