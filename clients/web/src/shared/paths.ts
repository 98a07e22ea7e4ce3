// The addresses of the pages that features link to.
import type { GameCode } from "../net/messages";

export const gamePath = (game: GameCode): string => `/g/${game}`;

export const reviewPath = (game: GameCode): string => `${gamePath(game)}/review`;

export const tournamentPath = (code: string): string => `/t/${code}`;

export const profilePath = (name: string): string => `/u/${encodeURIComponent(name)}`;

/** Reads a game's or tournament's code from a link or typed text, and normalises it. Null if invalid. */
export function readGameCode(text: string): GameCode | null {
  const code = (text.match(/\/[gt]\/([^/?#\s]*)/)?.[1] ?? text)
    .toUpperCase()
    .replace(/[\s-]/g, "")
    .replace(/[IL]/g, "1")
    .replace(/O/g, "0");
  return /^[0-9A-Z]{8}$/.test(code) ? code : null;
}

export const isLoginPath = (path: string): boolean => path === "/login" || path === "/register";
