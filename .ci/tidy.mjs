// node .ci/tidy.mjs [--deep] [PATTERN]: runs clang-tidy on every unit of build/, or on those whose path matches.
// A clean result is remembered under a hash of the linter, its checks, the compile command and every file included.
import { execFile, execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { basename, dirname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs, promisify } from "node:util";

/** Those of .clang-tidy that find real faults and are quick. The rest take eight times as long. */
const QUICK_CHECKS = `
  bugprone-assignment-in-if-condition bugprone-branch-clone bugprone-copy-constructor-init bugprone-dangling-handle
  bugprone-empty-catch bugprone-exception-escape bugprone-inaccurate-erase bugprone-integer-division
  bugprone-optional-value-conversion bugprone-redundant-branch-condition bugprone-return-const-ref-from-parameter
  bugprone-signal-handler bugprone-string-constructor bugprone-string-integer-assignment
  bugprone-suspicious-missing-comma bugprone-suspicious-stringview-data-usage bugprone-throw-keyword-missing
  bugprone-too-small-loop-variable bugprone-unchecked-optional-access bugprone-unused-raii
  bugprone-unused-return-value bugprone-use-after-move cert-err33-c cppcoreguidelines-pro-type-member-init
  cppcoreguidelines-slicing misc-redundant-expression performance-for-range-copy`.match(/\S+/g);
/** Tests call value() on purpose: it throws, and so fails the test. */
const NOT_IN_TESTS = "-bugprone-unchecked-optional-access";
const KEPT_MS = 30 * 86_400_000;

const { values, positionals } = parseArgs({ options: { deep: { type: "boolean" } }, allowPositionals: true });
process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const root = process.cwd();
const output = (program, ...args) => execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28 });
const digest = (text) => createHash("sha256").update(text).digest("hex");

const cache = join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "othello-tidy");
mkdirSync(cache, { recursive: true });
for (const file of readdirSync(cache).map((name) => join(cache, name))) {
  if (statSync(file).mtimeMs < Date.now() - KEPT_MS) rmSync(file);
}

// A folder is compiled as one file that includes its sources. Clang's analyser looks into those only if that
// file has such a name.
function withUnifiedName(unit) {
  if (!unit.file.endsWith(".cxx")) return unit;
  const file = join(dirname(unit.file), `UnifiedSource-${basename(unit.file)}`);
  const includes = readFileSync(unit.file, "utf8").match(/^#include .*/gm);
  writeFileSync(file, includes.map((line) => `${line}  // NOLINT(bugprone-suspicious-include)\n`).join(""));
  return { ...unit, file, command: unit.command.replace(unit.file, file) };
}

const units = JSON.parse(readFileSync("build/compile_commands.json", "utf8"))
  .filter(({ file }) => !/\/embedded_\w+\.cpp$/.test(file) && relative(root, file).match(positionals[0]))
  .filter(({ file }, index, all) => all.findIndex((other) => other.file === file) === index)
  .map(withUnifiedName);
if (units.length === 0) throw new Error(`no unit's path matches ${positionals[0]}`);
mkdirSync("build/tidy", { recursive: true });
writeFileSync("build/tidy/compile_commands.json", JSON.stringify(units));

// Asking clang, not the build, lets this run while the compiler does.
const scan = output(
  "clang-scan-deps-19",
  "-format=experimental-full",
  "-compilation-database=build/tidy/compile_commands.json",
);
const includedBy = new Map(
  JSON.parse(scan)["translation-units"].map(({ commands: [unit] }) => [
    unit["input-file"],
    unit["file-deps"],
  ]),
);
const digests = new Map();
function digestOf(path) {
  // Without the clone's own path, so that all clones share results.
  if (!digests.has(path)) digests.set(path, digest(readFileSync(path, "utf8").replaceAll(root, "")));
  return digests.get(path);
}
const [version] = output("clang-tidy-19", "--version").match(/version \S+/);

async function lint({ file, command }) {
  const checks = [
    ...(values.deep ? [] : ["-*", ...QUICK_CHECKS]),
    ...(/(^|\/)tests\//.test(relative(root, file)) ? [NOT_IN_TESTS] : []),
  ];
  const args = ["-p=build/tidy", "--config-file=.clang-tidy", `--checks=${checks}`, "--quiet"];
  const inputs = [".clang-tidy", ...includedBy.get(file)].map(digestOf);
  const mark = join(cache, digest([version, args, command.replaceAll(root, ""), inputs].join()));
  if (!existsSync(mark)) {
    const start = Date.now();
    await promisify(execFile)("clang-tidy-19", [...args, file], { maxBuffer: 1 << 28 });
    console.log(`${relative(root, file)}: clean, ${Math.round((Date.now() - start) / 1000)} s`);
  }
  writeFileSync(mark, "");
}

// The largest first, so that the cores finish together.
const queue = [...units].sort((a, b) => includedBy.get(b.file).length - includedBy.get(a.file).length);
let failures = 0;
await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (queue.length > 0) {
      await lint(queue.shift()).catch((error) => {
        console.log(error.stdout || error);
        ++failures;
      });
    }
  }),
);
console.log(`clang-tidy found faults in ${failures} of ${units.length} units`);
process.exitCode = failures > 0 ? 1 : 0;
