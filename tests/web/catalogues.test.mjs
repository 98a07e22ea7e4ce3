// The type check, run on a copy of the sources with faults put in.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { readCatalogues } from "../../clients/web/catalogues.mjs";
import { root, scratchFolder } from "../support/programs.mjs";

const languages = Object.keys(await readCatalogues());
const web = join(root, "clients/web");
const copy = scratchFolder();
for (const path of ["clients/web/src", "clients/web/tsconfig.json", "protocol/reasons.hpp", "engine/records"])
  cpSync(join(root, path), join(copy, path), { recursive: true });
symlinkSync(join(web, "node_modules"), join(copy, "clients/web/node_modules"));

function change(language, key, entry) {
  const file = join(copy, `clients/web/src/i18n/catalogues/${language}.ts`);
  const without = readFileSync(file, "utf8").replace(
    new RegExp(`^  "${key}":.*?,\\n(?=  "|  //|\\n|\\})`, "ms"),
    "",
  );
  const line = entry === undefined ? "" : `  "${key}": ${JSON.stringify(entry)},\n`;
  writeFileSync(file, without.replace("export default {\n", `$&${line}`));
}

test("each kind of fault in a catalogue is named", () => {
  change("ja", "site.rules", undefined);
  change("de", "site.spare", "Übrig");
  change("fr", "board.taken", "La case {case} est occupée.");
  change("de", "home.learn", "<rules>Die Regeln lernst du.");
  change("ja", "play.sending", "{squareを送信中…");
  change("fr", "board.discs", { other: "{count} pions" });
  change("ja", "board.discs", { one: "1石", other: "{count}石" });
  change("de", "site.home", " ");
  for (const language of languages) {
    change(language, "offer.made.truce", "Truce");
    change(language, "refusal.game_over", "{why}");
  }
  appendFileSync(
    join(copy, "protocol/reasons.hpp"),
    'OTHELLO_REASON(full_moon, not_allowed, "not tonight");\n',
  );

  const { status, stderr } = spawnSync(process.execPath, [join(web, "check-catalogues.mjs"), copy], {
    encoding: "utf8",
  });
  assert.equal(status, 1);
  assert.deepEqual(stderr.trim().split("\n").sort(), [
    "de: home.learn has a brace or a tag that is not closed, is empty or is nested",
    "de: site.home is empty",
    "de: site.spare is not used",
    "en: offer.made.truce is not used",
    "en: refusal.full_moon is missing, though the server can say it",
    "en: refusal.game_over has {why}, which the server does not give",
    'fr: board.discs lacks the plural form "one"',
    "fr: board.taken has {case}, which English has not",
    "fr: board.taken lacks {square}",
    'ja: board.discs has no use for the form "one"',
    "ja: play.sending has a brace or a tag that is not closed, is empty or is nested",
    "ja: play.sending lacks {square}",
    "ja: site.rules is missing",
  ]);
});

test("a call with an unknown key, or without its arguments, does not compile", () => {
  const calls = [
    't("board.taken", { square: "d4" });',
    't("board.tak");',
    't("board.taken");',
    't("board.taken", { place: "d4" });',
    't("board.discs", { count: "2" });',
    't("home.learn", { rules: "/rules" });',
    'rich("home.learn");',
  ];
  const file = join(copy, "clients/web/src/i18n/calls.ts");
  writeFileSync(file, ['import { rich, t } from "./t";', ...calls].join("\n"));
  const options = [
    "--strict",
    "--noEmit",
    "--skipLibCheck",
    "--target",
    "ES2023",
    "--moduleResolution",
    "bundler",
    "--module",
    "esnext",
  ];
  const { stdout } = spawnSync(
    process.execPath,
    [join(web, "node_modules/typescript/bin/tsc"), ...options, file],
    { encoding: "utf8" },
  );
  const refused = [...stdout.matchAll(/calls\.ts\((\d+),/g)].map(([, line]) => calls[line - 2]);
  assert.deepEqual(refused, calls.slice(1));
});
