// Files as people really save them, which are no part of the project: see docs/testing.md.
import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { root, startServer } from "../support/programs.mjs";

const folder = join(root, "../shared/inputs");
const skip = !existsSync(folder) && `the optional test data is not in ${folder}`;

test("ordinary files of games and rosters give their right values", { skip }, async (t) => {
  const server = await startServer(t);
  const files = Object.entries(JSON.parse(readFileSync(join(folder, "expected.json"), "utf8")));
  assert.ok(files.length > 40);
  for (const [name, { games, entrants, encoding, refused }] of files) {
    const route = `import${name.startsWith("rosters") ? "/roster" : ""}${encoding ? `?encoding=${encoding}` : ""}`;
    const body = readFileSync(join(folder, name));
    const text = await (await fetch(`${server.url}/api/v1/${route}`, { method: "POST", body })).text();
    const lines = text.trim().split("\n").map(JSON.parse);
    if (refused)
      assert.deepEqual(
        lines.map((line) => (line.problem ?? line).message?.includes(refused)),
        [true],
        name,
      );
    if (entrants)
      assert.deepEqual(
        lines[0].entrants?.map(({ name, rating = null }) => ({ name, rating })),
        entrants,
        name,
      );
    if (!games) continue;
    const listed = ({ game }, index) =>
      Object.fromEntries(
        Object.keys(games[index] ?? {}).map((key) => [key, { ...game, ...game?.result }[key]]),
      );
    assert.deepEqual(lines.map(listed), games, name);
  }
});
