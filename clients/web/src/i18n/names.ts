// The names that the server gives are English. Players see them in their own language.
import { compareNames } from "./format";
import { t } from "./t";

/** The computer's id is its level. */
const computerLevel = (id: string): number | null => (/^0+[1-8]$/.test(id) ? Number(id) : null);

const plain = (text: string): string => text.normalize("NFKC").replace(/[\s,]/g, "").toLowerCase();

/** The server keeps its names from being taken only in English. */
function readsLikeTheServers(name: string): boolean {
  const number = plain(name).match(/\d*$/)?.[0] ?? "";
  const servers = [t("name.guest", { number }), t("name.computer", { level: number })];
  return (number ? servers : [t("name.anonymous")]).some((each) => plain(each) === plain(name));
}

interface Named {
  id: string;
  name: string;
}

export function shownName({ id, name }: Named): string {
  const level = computerLevel(id);
  if (level) return t("name.computer", { level });
  if (name === "Anonymous") return t("name.anonymous");
  if (/^Guest \d+($| #)/.test(name))
    return name.replace(/^Guest (\d+)/, (_, number) => t("name.guest", { number }));
  if (readsLikeTheServers(name)) return t("format.quoted", { text: name });
  return name.replace(/^(.+) \(guest\)$/, (_, own) => t("name.set_apart", { name: own }));
}

/** The server's name for a guest whose shown name was typed; any other text as it is. */
export function storedName(typed: string): string {
  const number = plain(typed).match(/\d*$/)?.[0];
  return number && plain(typed) === plain(t("name.guest", { number })) ? `Guest ${number}` : typed;
}

/** In the alphabetical order of the page's language. */
export const byName = <T>(items: readonly T[], playerOf: (item: T) => Named): T[] =>
  [...items].sort((a, b) => compareNames(shownName(playerOf(a)), shownName(playerOf(b))));
