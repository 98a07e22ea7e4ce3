// The part of the type check that tsc cannot do: that every entry is well formed, takes the English one's
// arguments and is used, and that whatever the server can say has an entry. The argument is another project root.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import ts from "typescript";
import { readCatalogues } from "./catalogues.mjs";

const root = process.argv[2] ?? fileURLToPath(new URL("../..", import.meta.url));
const src = join(root, "clients/web/src");
const catalogues = await readCatalogues(join(src, "i18n"));
const english = catalogues.en;

/** Faults of a client's program, which no page commits. They share the entry `refusal.malformed`. */
const MALFORMED = `not_json not_an_object not_text too_deep no_type unknown_type missing_field unknown_field
  not_both one_of_two goes_with second_hello register_needs_password password_needs_name password_or_token
  bad_page nothing_to_moderate position_and_first no_such_level moves_not_squares position_with_game
  round_robin_with_rounds rounds_without_start no_such_route wrong_method unknown_parameter unknown_format
  lines_out_of_range first_move_in_slow_games all_at_once_unfit`.split(/\s+/);

const captured = (text, pattern) => [...text.matchAll(pattern)].map((match) => match[1]);
const argumentsIn = (text) => captured(text, /\{(\w+)\}/g);
const marksIn = (text) => captured(text, /(\{\w+\}|<\w+>)/g);
const textOf = (entry) => entry?.other ?? entry;

function* faultsOfText(text, wanted, mayOmit) {
  const bare = text.replace(/<(\w+)>([^<>]+)<\/\1>/g, "$2").replace(/\{\w+\}/g, "");
  if (/[{}<>]/.test(bare)) yield "has a brace or a tag that is not closed, is empty or is nested";
  for (const mark of marksIn(text)) if (!wanted.includes(mark)) yield `has ${mark}, which English has not`;
  for (const mark of wanted) if (!text.includes(mark) && mark !== mayOmit) yield `lacks ${mark}`;
}

function* faultsOfEntry(language, key, entry) {
  const wanted = marksIn(textOf(english[key]));
  if (typeof entry === "string") {
    if (!entry.trim() && key !== "format.between_sentences") yield "is empty";
    yield* faultsOfText(entry, wanted);
    return;
  }
  if (!wanted.includes("{count}")) yield "has plural forms, but no {count}";
  const rules = new Intl.PluralRules(language);
  for (const form of new Set(["other", ...Array.from({ length: 200 }, (_, count) => rules.select(count))]))
    if (!entry[form]) yield `lacks the plural form "${form}"`;
  for (const [form, text] of Object.entries(entry)) {
    if (!rules.resolvedOptions().pluralCategories.includes(form)) yield `has no use for the form "${form}"`;
    yield* faultsOfText(text, wanted, form === "other" ? null : "{count}");
  }
}

/** The arguments of each key that the server's sources call for. */
function serversKeys() {
  const table = (file, topic, pattern) =>
    [...readFileSync(join(root, file), "utf8").matchAll(pattern)].map(([, key, sentence = ""]) => [
      `${topic}.${key}`,
      argumentsIn(sentence),
    ]);
  return new Map([
    ...table("protocol/reasons.hpp", "refusal", /^OTHELLO_REASON\(\s*(\w+),(.*?)\);$/gms),
    ...table("engine/records/causes.hpp", "cause", /^OTHELLO_CAUSE\(\s*(\w+),(.*?)\);$/gms),
    ...table("engine/records/openings.cpp", "opening", /^ +\{"([^"]+)", "(?:[a-h][1-8])+"\},$/gm),
  ]);
}

/** Every text that a string in the code can be by its type, so that a key made from a template counts too. */
function usedKeys() {
  const { config } = ts.readConfigFile(join(src, "../tsconfig.json"), ts.sys.readFile);
  const { fileNames, options } = ts.parseJsonConfigFileContent(config, ts.sys, join(src, ".."));
  const program = ts.createProgram(fileNames, options);
  const checker = program.getTypeChecker();
  // build.mjs puts this one in the page.
  const used = new Set(["site.no_script"]);
  function visit(node) {
    if (ts.isStringLiteral(node)) used.add(node.text);
    if (ts.isTemplateExpression(node)) {
      const type = checker.getTypeAtLocation(node);
      for (const each of type.isUnion() ? type.types : [type]) used.add(each.value);
    }
    ts.forEachChild(node, visit);
  }
  for (const name of fileNames) if (!name.includes("/catalogues/")) visit(program.getSourceFile(name));
  return used;
}

function* faultsOfUse() {
  const server = serversKeys();
  const used = usedKeys();
  for (const key of server.keys())
    if (!(key in english) && !MALFORMED.includes(key.replace(/^refusal\./, "")))
      yield `en: ${key} is missing, though the server can say it`;
  for (const [key, entry] of Object.entries(english)) {
    // A refusal may have an entry for a particular field too.
    const given = server.get(key) ?? server.get(key.replace(/\.\w+$/, ""));
    if (!given && !used.has(key)) yield `en: ${key} is not used`;
    for (const name of argumentsIn(textOf(entry)))
      if (given && !given.includes(name)) yield `en: ${key} has {${name}}, which the server does not give`;
  }
}

function* faults() {
  for (const [language, catalogue] of Object.entries(catalogues)) {
    for (const key of Object.keys(english)) if (!(key in catalogue)) yield `${language}: ${key} is missing`;
    for (const [key, entry] of Object.entries(catalogue)) {
      const found = key in english ? faultsOfEntry(language, key, entry) : ["is not used"];
      for (const fault of found) yield `${language}: ${key} ${fault}`;
    }
  }
  yield* faultsOfUse();
}

for (const fault of new Set(faults())) {
  console.error(fault);
  process.exitCode = 1;
}
