import type { GameCode } from "../net/messages";
import { Store } from "./store";

export const path = new Store<string>(location.pathname);

export const gamePath = (game: GameCode): string => `/g/${game}`;

export const reviewPath = (game: GameCode): string => `${gamePath(game)}/review`;

export const tournamentPath = (code: string): string => `/t/${code}`;

export const profilePath = (name: string): string => `/u/${encodeURIComponent(name)}`;

/** The code as the server spells it, from a link or from what someone typed; null if it cannot be one. */
export function readGameCode(text: string): GameCode | null {
  const code = (text.match(/\/[gt]\/([^/?#\s]*)/)?.[1] ?? text)
    .toUpperCase()
    .replace(/[\s-]/g, "")
    .replace(/[IL]/g, "1")
    .replace(/O/g, "0");
  return /^[0-9A-Z]{8}$/.test(code) ? code : null;
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace || to === path.value ? "replaceState" : "pushState"](null, "", to);
  path.set(location.pathname);
  scrollTo(0, 0);
}

/** Follows a plain click on one of our own links without loading the page again. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || link.target || link.origin !== location.origin) return;
  event.preventDefault();
  navigate(link.pathname);
}

addEventListener("click", followLink);
addEventListener("popstate", () => path.set(location.pathname));
