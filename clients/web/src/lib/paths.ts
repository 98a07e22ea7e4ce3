// The addresses of the pages that features link to.
import { address } from "./router";
import { tabStorage } from "./storage";

export const gamePath = (game: string): string => `/g/${game}`;
export const reviewPath = (game: string): string => `${gamePath(game)}/review`;
export const studyPath = (code: string): string => `/s/${code}`;
export const tournamentPath = (code: string): string => `/t/${code}`;
export const clubPath = (code: string): string => `/c/${code}`;
export const profilePath = (name: string): string => `/u/${encodeURIComponent(name)}`;

export const isLoginPath = (path: string): boolean => path === "/login" || path === "/register";
export const isAboutPath = (path: string): boolean => path.startsWith("/about/");

/** Logging in, taking a code and reading rules or terms are detours. This is the address from which the tab took one. */
export const beforeDetour = (): string => tabStorage.read<string>("before-detour") ?? "/";

function remember({ pathname, search, hash }: URL): void {
  if (!isLoginPath(pathname) && !isAboutPath(pathname) && pathname !== "/rules" && pathname !== "/continue")
    tabStorage.write("before-detour", pathname + search + hash);
}

remember(address.value);
address.subscribe(remember);
