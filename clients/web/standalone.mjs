// Bundles the programs that run apart from the client: the service worker, the offline page and the embed.
import { createHash } from "node:crypto";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const sourcePath = (file) => fileURLToPath(new URL(`src/${file}`, import.meta.url));

export const hashOf = (contents, encoding) => createHash("sha256").update(contents).digest(encoding);

/** `t` gets a catalogue that is built in, and needs neither the server nor storage. Preact is left out if unused. */
const selfContained = {
  name: "self-contained",
  setup({ onResolve, resolve }) {
    onResolve({ filter: /^\.\/catalogue$|\/i18n\/catalogue$/ }, () => ({
      path: sourcePath("worker/catalogue.ts"),
    }));
    onResolve({ filter: /^preact/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData) return undefined;
      const found = await resolve(path, { kind, resolveDir, pluginData: true });
      return { path: found.path, sideEffects: false };
    });
  },
};

export async function bundle(file, target, constants = {}) {
  const { outputFiles } = await build({
    entryPoints: [sourcePath(file)],
    plugins: [selfContained],
    define: Object.fromEntries(Object.entries(constants).map(([name, is]) => [name, JSON.stringify(is)])),
    target,
    charset: "utf8",
    bundle: true,
    minify: true,
    write: false,
  });
  return outputFiles[0].text;
}

export const only = (keys, catalogues) =>
  Object.fromEntries(
    Object.entries(catalogues).map(([language, entries]) => [
      language,
      Object.fromEntries(Object.entries(entries).filter(([key]) => keys.test(key))),
    ]),
  );
