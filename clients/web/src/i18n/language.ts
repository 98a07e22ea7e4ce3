// Which language a tab is in: that of its `?lang=`, or else the chosen one, or else the browser's.
import { address, setParams } from "../lib/router";
import { browserStorage, tabStorage } from "../lib/storage";
import { LANGUAGES, type Language } from "./languages";

/** Null for a tag of a language that the site does not have. */
export function languageOf(tag: unknown): Language | null {
  const tags = Object.keys(LANGUAGES) as Language[];
  const wanted = `${tag}-`.toLowerCase().replaceAll("_", "-");
  return tags.find((each) => wanted.startsWith(`${each.toLowerCase()}-`)) ?? null;
}

// The tab keeps it, and not the browser: a friend's link must not change one's own choice.
const linked = languageOf(address.value.searchParams.get("lang"));
if (linked) tabStorage.write("language", linked);

export const tabsLanguage = (): Language | null => languageOf(tabStorage.read("language"));

// Back can lead to an address from before a switch, which a reload would then obey.
addEventListener("popstate", () => {
  if (languageOf(address.value.searchParams.get("lang")) && !tabsLanguage()) setParams({ lang: null });
});

/** Null while the browser's preference decides. */
export const chosenLanguage = (): Language | null =>
  tabsLanguage() ?? languageOf(browserStorage.read("language"));

export const browsersLanguage = (): Language => navigator.languages.map(languageOf).find(Boolean) ?? "en";

export function storeLanguage(language: Language | null): void {
  browserStorage.write("language", language);
  tabStorage.write("language", null);
  setParams({ lang: null });
}

/** For dates and numbers: with the browser's region, if it names one for that language. */
export function localeOf(language: Language): string {
  const regional = navigator.languages.find(
    (tag) => /^[a-z]+-([A-Z]{2})$/.test(tag) && languageOf(tag) === language,
  );
  return regional ?? language;
}
