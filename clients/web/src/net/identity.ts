// Who this browser plays as. A tab may play as the browser's second guest, to take the other seat of a game.
//
// A token that is refused is set aside and never erased: another site may be answering at this address for now.

import { browserStorage, tabStorage } from "../lib/storage";
import { Store } from "../lib/store";
import type { Identity } from "./identity-cookie";
import { keepInCookie, readCookie } from "./identity-cookie";

const MAX_SET_ASIDE = 8;

/** The tokens that the server has refused since the connection was last lost. */
export const refusedTokens = new Set<string>();

/** Whether another device has ended this browser's login, and its user has not yet taken note of that. */
export const loggedOut = new Store(browserStorage.read<boolean>("logged-out") === true);
addEventListener("storage", () => loggedOut.set(browserStorage.read<boolean>("logged-out") === true));

export function setLoggedOut(is: boolean): void {
  browserStorage.write("logged-out", is || null);
  loggedOut.set(is);
}

export const isSecondGuest = (): boolean => tabStorage.read<boolean>("second-guest") === true;

export const setSecondGuest = (second: boolean): void =>
  void tabStorage.write("second-guest", second || null);

export const secondGuest = (): Identity | null => browserStorage.read<Identity>("second-identity");

const key = (name: string): string => (isSecondGuest() ? `second-${name}` : name);

const setAside = (): Identity[] => browserStorage.read<Identity[]>(key("set-aside")) ?? [];

function presentIdentities(): Identity[] {
  const present = browserStorage.read<Identity>(key("identity"));
  return [present, present?.guest].filter((each): each is Identity => !!each);
}

/** The identity to send in `hello`: the first whose token has not been refused. */
export const storedIdentity = (): Identity | null =>
  [...presentIdentities(), ...setAside()].find(({ token }) => !refusedTokens.has(token)) ?? null;

export function storeIdentity(identity: Identity | null): void {
  const others = [
    ...presentIdentities().filter(({ token }) => refusedTokens.has(token)),
    ...setAside(),
  ].filter(({ token }) => token !== identity?.token);
  // The oldest stay, since the newest are the likeliest to be another site's.
  const kept = [...new Map(others.map((each) => [each.token, each])).values()].slice(-MAX_SET_ASIDE);
  browserStorage.write(key("set-aside"), kept.length > 0 ? kept : null);
  browserStorage.write(key("identity"), identity);
  if (isSecondGuest()) return;
  browserStorage.write("cookie-read", true);
  keepInCookie(identity);
}

/** Erases every member's token, set-aside ones too, and returns to the guest from before the login. */
export function forgetMember(): void {
  const guest = storedIdentity()?.guest ?? null;
  browserStorage.write(
    key("set-aside"),
    setAside().filter((each) => each.guest === undefined),
  );
  browserStorage.write(key("identity"), null);
  storeIdentity(guest);
}

export function forgetSecondGuest(): void {
  for (const name of ["second-identity", "second-set-aside"]) browserStorage.write(name, null);
}

/** Erases the guest with that token, who is a guest no more. */
export function forgetGuest(token: string): void {
  if (secondGuest()?.token === token) forgetSecondGuest();
  const present = storedIdentity();
  if (present?.guest?.token === token) storeIdentity({ ...present, guest: null });
}

export function forgetEveryone(): void {
  forgetSecondGuest();
  setLoggedOut(false);
  for (const name of ["identity", "set-aside"]) browserStorage.write(name, null);
  storeIdentity(null);
}

/** Whether the browser's storage is new, or has been erased. */
export const needsRecovery = (): boolean =>
  !browserStorage.read<Identity>("identity") && !browserStorage.read<boolean>("cookie-read");

/** Rejects if the server cannot be asked just now. */
export async function recoverIdentity(): Promise<void> {
  const identity = await readCookie();
  if (needsRecovery()) browserStorage.write("identity", identity);
  browserStorage.write("cookie-read", true);
}

// Version 1.0 kept a second guest in sessionStorage. Move them, so that a tab left open keeps its seat.
const tabsOwn = tabStorage.read<Identity>("identity");
if (tabsOwn) {
  const before = secondGuest();
  if (before) browserStorage.write("second-set-aside", [before]);
  browserStorage.write("second-identity", tabsOwn);
  tabStorage.write("identity", null);
}
