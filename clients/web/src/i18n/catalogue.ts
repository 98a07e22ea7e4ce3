// Fetches the parts of the one catalogue that the tab needs.
import { Store } from "../lib/store";
import { browsersLanguage, chosenLanguage, localeOf, storeLanguage } from "./language";
import type { Language } from "./languages";
import type { Part } from "./parts";
import type { Entry } from "./types";

/** Set by build.mjs. */
declare const CATALOGUES_HASH: string;

type Entries = Record<string, Entry | undefined>;

interface Loaded {
  language: Language;
  locale: string;
  parts: Part[];
  entries: Entries;
}

/** The whole page is drawn again when it changes. */
export const catalogue = new Store<Loaded>({ language: "en", locale: "en", parts: [], entries: {} });

const FETCH_MS = 10_000;
const files = new Map<string, Promise<Entries>>();

function fetchPart(language: Language, part: Part): Promise<Entries> {
  const url = `/assets/${language}.${part}-${CATALOGUES_HASH}.json`;
  const file =
    files.get(url) ??
    fetch(url, { signal: AbortSignal.timeout?.(FETCH_MS) }).then((response) =>
      response.ok ? response.json() : Promise.reject(new Error(`${url}: ${response.status}`)),
    );
  files.set(url, file);
  file.catch(() => files.delete(url));
  return file;
}

const fetchParts = async (language: Language, parts: Part[]): Promise<Entries> =>
  Object.assign({}, ...(await Promise.all(parts.map((part) => fetchPart(language, part)))));

const wantedLanguage = (): Language => chosenLanguage() ?? browsersLanguage();

/** Has the catalogue hold those parts too, in the wanted language. If that fails, it stays as it was. */
export async function loadParts(...more: Part[]): Promise<void> {
  const before = catalogue.value;
  const language = wantedLanguage();
  const parts = [...new Set<Part>(["main", ...before.parts, ...more])];
  if (language === before.language && parts.length === before.parts.length) return;
  if (before.parts.length === 0) document.documentElement.lang = language;
  const entries = await fetchParts(language, parts);
  if (catalogue.value !== before || language !== wantedLanguage()) return loadParts(...more);
  document.documentElement.lang = language;
  catalogue.set({ language, locale: localeOf(language), parts, entries });
}

let latestChoice: Language | null;

/** Null leaves it to the browser. Rejects, and changes nothing, if that catalogue cannot be fetched. */
export async function chooseLanguage(language: Language | null): Promise<void> {
  latestChoice = language;
  await fetchParts(language ?? browsersLanguage(), catalogue.value.parts);
  if (language !== latestChoice) return;
  storeLanguage(language);
  await loadParts();
  // The choice shows in the options, also where the language stays.
  catalogue.patch({});
}

// A choice in another tab, or in the browser's settings.
for (const type of ["storage", "languagechange"]) addEventListener(type, () => loadParts().catch(() => {}));
