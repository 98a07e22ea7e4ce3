// Reads the catalogues of src/i18n, for the build and for their check.
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const I18N = fileURLToPath(new URL("src/i18n", import.meta.url));

async function exportsOf(file) {
  const { outputFiles } = await build({ entryPoints: [file], bundle: true, format: "esm", write: false });
  return import(`data:text/javascript;base64,${Buffer.from(outputFiles[0].contents).toString("base64")}`);
}

/** The entries of each language, by key. */
export async function readCatalogues(folder = I18N) {
  const { LANGUAGES } = await exportsOf(join(folder, "languages.ts"));
  const read = async (tag) => [tag, (await exportsOf(join(folder, "catalogues", `${tag}.ts`))).default];
  return Object.fromEntries(await Promise.all(Object.keys(LANGUAGES).map(read)));
}

/** A catalogue's entries, by the part in which they are fetched. */
export async function partsOf(catalogue) {
  const { PARTS } = await exportsOf(join(I18N, "parts.ts"));
  const parts = Object.fromEntries(["main", ...PARTS].map((part) => [part, {}]));
  for (const [key, entry] of Object.entries(catalogue)) (parts[key.split(".")[0]] ?? parts.main)[key] = entry;
  return parts;
}
