// Building the image takes too long for every change (docker/check/image.sh), so this catches its likeliest break.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root } from "../support/programs.mjs";

const read = (path) => readFileSync(join(root, path), "utf8");
const librariesIn = (text) => text.match(/[\w.+-]+-dev\b/g);

test("the Dockerfile installs every library that ./run builds with", () => {
  const [packagesToPlay] = read("run").match(/^packages_to_play\(\) \{$.*?^\}$/ms);
  const installed = librariesIn(read("docker/Dockerfile"));
  assert.deepEqual(
    librariesIn(packagesToPlay).filter((library) => !installed.includes(library)),
    [],
  );
});
