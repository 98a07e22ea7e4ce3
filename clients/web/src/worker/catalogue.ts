// Takes the place of i18n/catalogue in the programs that standalone.mjs bundles.
import type { Language } from "../i18n/languages";
import type { Entry } from "../i18n/types";

/** Set by installable.mjs and embed.mjs, which say what entries there are. */
declare const CATALOGUES: Record<Language, Record<string, Entry>>;

export const catalogue = { value: { locale: "en", entries: CATALOGUES.en } };

/** Has `t` use the first of those languages that the site has, or else English. Returns that one. */
export function speak(...wanted: unknown[]): Language {
  const known = Object.keys(CATALOGUES) as Language[];
  const matches = wanted.flatMap((tag) =>
    known.filter((each) => `${tag}-`.toLowerCase().startsWith(`${each.toLowerCase()}-`)),
  );
  const language = matches[0] ?? "en";
  catalogue.value = { locale: language, entries: CATALOGUES[language] };
  return language;
}
