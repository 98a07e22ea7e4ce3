// node tests/skipped.mjs BUILD: lists what ctest's last run there skipped, and why, which ctest itself does not.
// It fails if a reason is missing, or if a test went without data that is there.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./support/programs.mjs";

const log = readFileSync(join(process.argv[2], "Testing/Temporary/LastTest.log"), "utf8");
const GOOGLE_TEST = /: Skipped\n(?<why>.*?)\n*\[ {2}SKIPPED \] (?<what>\S+)/gs;
const TAP = /^ *ok \d+ - (?<what>.*) # SKIP ?(?<why>.*)$/gm;
const skips = [GOOGLE_TEST, TAP].flatMap((pattern) => [...log.matchAll(pattern)].map(({ groups }) => groups));

for (const { what, why } of skips) {
  const lacksData = why.includes("test data") && existsSync(join(root, "../shared/data"));
  const fault = why ? lacksData && "but ../shared/data exists" : "no reason is given";
  console.log(`Skipped ${what}: ${[why, fault].filter(Boolean).join(", ")}`);
  if (fault) process.exitCode = 1;
}
