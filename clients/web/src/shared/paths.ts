// The addresses of the pages that features link to.
import type { GameCode } from "../net/messages";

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

export const isLoginPath = (path: string): boolean => path === "/login" || path === "/register";
