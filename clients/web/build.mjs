// Builds the client into OUTDIR: index.html, embed.html, pages.txt, the manifest, the service worker and
// content-hashed assets, with a .gz and a .br beside each that is not compressed already.
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { build, transform } from "esbuild";
import { partsOf, readCatalogues } from "./catalogues.mjs";
import { buildEmbed } from "./embed.mjs";
import { buildInstallable } from "./installable.mjs";
import { hashOf } from "./standalone.mjs";

const here = fileURLToPath(new URL(".", import.meta.url));
const out = resolve(process.argv[2] ?? ".");
// OUTDIR is emptied, so it must not hold the sources.
if (process.argv.length !== 3 || here.startsWith(join(out, sep))) {
  console.error("usage: node build.mjs OUTDIR (which is emptied first)");
  process.exit(2);
}

const entriesOf = (folder) =>
  readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));

const LAZY_CSS = /\.lazy\.css$/;

/** The CSS files in and below `folder` that every page gets, in alphabetical order. */
const stylesIn = (folder) =>
  entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry.name);
    if (entry.isDirectory()) return stylesIn(path);
    return path.endsWith(".css") && !LAZY_CSS.test(path) ? [path] : [];
  });

/** Appends the features' styles to style.css, so that a new feature need not be listed there. */
const featureStyles = {
  name: "feature-styles",
  setup({ onLoad }) {
    onLoad({ filter: /app[\\/]style\.css$/ }, ({ path }) => {
      const imports = stylesIn(join(here, "src/features")).map((file) => `@import ${JSON.stringify(file)};`);
      return { contents: [readFileSync(path, "utf8"), ...imports].join("\n"), loader: "css" };
    });
  },
};

const MAIN = "src/app/main.tsx";
const BROWSERS = ["chrome108", "firefox110", "safari15.4"];

/**
 * Importing NAME.lazy.css adds its rules to the page's style sheet, so they travel with the code that needs them.
 * The content security policy allows no <style>.
 */
const lazyStyles = {
  name: "lazy-styles",
  setup({ onLoad }) {
    onLoad({ filter: LAZY_CSS }, async ({ path }) => {
      const { code } = await transform(readFileSync(path), { loader: "css", minify: true, target: BROWSERS });
      return {
        contents: `import { addStyles } from "./src/lib/styles"; addStyles(${JSON.stringify(code.trim())});`,
        resolveDir: here,
      };
    });
  },
};

/**
 * esbuild makes a chunk for each set of entry points that share code, which would cut the first page into dozens of
 * files that compress badly. Having every lazy part import the main one too keeps that in one piece.
 */
const oneMainChunk = {
  name: "one-main-chunk",
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) =>
      kind === "dynamic-import"
        ? { namespace: "lazy", path: relative(here, join(resolveDir, path)) }
        : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `import "./${MAIN}"; export * from ${JSON.stringify(`./${path}`)};`,
      resolveDir: here,
    }));
  },
};

const catalogues = await readCatalogues();
const parts = [];
for (const [language, catalogue] of Object.entries(catalogues))
  for (const [part, entries] of Object.entries(await partsOf(catalogue)))
    parts.push([`${language}.${part}`, JSON.stringify(entries)]);
// One hash for all, so that the client need not carry a list of their names.
const cataloguesHash = hashOf(parts.join(), "hex").slice(0, 8);

const { outputFiles, metafile } = await build({
  absWorkingDir: here,
  entryPoints: [MAIN, "src/app/style.css", "src/app/icon.svg"],
  outdir: "assets",
  entryNames: "[name]-[hash]",
  chunkNames: "[hash]",
  loader: { ".svg": "copy" },
  plugins: [featureStyles, lazyStyles, oneMainChunk],
  target: BROWSERS,
  define: { CATALOGUES_HASH: JSON.stringify(cataloguesHash) },
  charset: "utf8",
  format: "esm",
  bundle: true,
  splitting: true,
  minify: true,
  metafile: true,
  write: false,
});

// A page names dozens of chunks, most of them several times, and hashes do not compress. So the scripts get numbers,
// in a folder with one hash. That spoils no cache: each imports the main chunk, which changes with any other.
const scripts = outputFiles.filter(({ path }) => path.endsWith(".js"));
const scriptNames = scripts.map(({ path }) => basename(path));
const scriptFolder = `assets/${hashOf(scriptNames.join(), "hex").slice(0, 8)}`;
const numbered = (name) => `${scriptNames.indexOf(basename(name))}.js`;
const scriptPath = (name) => `${scriptFolder}/${numbered(name)}`;
const renumbered = (code) =>
  code.replace(/"\.\/([\w-]+\.js)"/g, (whole, name) =>
    scriptNames.includes(name) ? `"./${numbered(name)}"` : whole,
  );

const outputOf = (source) =>
  Object.keys(metafile.outputs).find((path) => {
    const { entryPoint, inputs } = metafile.outputs[path];
    return entryPoint === source || source in inputs;
  });

/** The chunks that `path` needs before it can run. Naming them in the page saves a round trip. */
const staticImports = (path) =>
  metafile.outputs[path].imports
    .filter(({ kind }) => kind === "import-statement")
    .flatMap((chunk) => [chunk.path, ...staticImports(chunk.path)]);

const main = Object.keys(metafile.outputs).find((path) => metafile.outputs[path].entryPoint === MAIN);
const installable = await buildInstallable(catalogues, BROWSERS);
const tags = [
  `<link rel="icon" href="/${outputOf("src/app/icon.svg")}">`,
  `<link rel="stylesheet" href="/${outputOf("src/app/style.css")}">`,
  ...[...new Set(staticImports(main))].map(
    (path) => `<link rel="modulepreload" href="/${scriptPath(path)}">`,
  ),
  `<script type="module" src="/${scriptPath(main)}"></script>`,
  ...installable.tags,
];
const noScript = Object.entries(catalogues).map(
  ([language, entries]) => `<p lang="${language}">${entries["site.no_script"]}</p>`,
);
const page = readFileSync(join(here, "src/app/index.html"), "utf8")
  .replace("<!-- assets -->", tags.join(""))
  .replace("<!-- no script -->", noScript.join(""));
const embed = await buildEmbed(catalogues, BROWSERS, noScript.join(""));

/** The keys of the route table. Its imports need a browser, so it is run with a stub for each of them. */
async function pagePaths() {
  const source = readFileSync(join(here, "src/app/routes.tsx"), "utf8");
  const { code } = await transform(source, { loader: "tsx", format: "cjs" });
  const stub = new Proxy({}, { get: () => () => {} });
  const module = {};
  runInNewContext(code, { module, require: () => stub });
  const paths = Object.keys(module.exports.ROUTES);
  const wrong = paths.find((path) => !/^\/[^\s*]*(?:(?<=\/)\*)?$/.test(path));
  if (wrong !== undefined)
    throw new Error(`the route "${wrong}" is neither a path nor a prefix that ends in /*`);
  return paths;
}
const pages = (await pagePaths()).map((path) => `${path}\n`).join("");

function emit(path, contents) {
  writeFileSync(join(out, path), contents);
  if (path.endsWith(".png")) return;
  writeFileSync(join(out, `${path}.gz`), gzipSync(contents, { level: 9 }));
  writeFileSync(join(out, `${path}.br`), brotliCompressSync(contents));
}

rmSync(out, { recursive: true, force: true });
mkdirSync(join(out, scriptFolder), { recursive: true });
emit("index.html", page);
emit("pages.txt", pages);
for (const [path, contents] of Object.entries({ ...installable.files, ...embed })) emit(path, contents);
for (const file of outputFiles) {
  if (scripts.includes(file)) emit(scriptPath(file.path), renumbered(file.text));
  else emit(join("assets", basename(file.path)), file.contents);
}
for (const [name, json] of parts) emit(`assets/${name}-${cataloguesHash}.json`, json);
