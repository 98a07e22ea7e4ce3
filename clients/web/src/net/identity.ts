// Who this browser plays as. One tab may play as a second guest, to take the other seat of a game.
import { browserShelf, tabShelf } from "../lib/storage";

export interface Identity {
  id: string;
  token: string;
  /** Set for a member: the guest that this browser was before they logged in, if any. */
  guest?: Identity | null;
}

export const isSecondGuest = (): boolean => tabShelf.read<boolean>("second-guest") === true;

const shelf = (): typeof tabShelf => (isSecondGuest() ? tabShelf : browserShelf);

export const storedIdentity = (): Identity | null => shelf().read<Identity>("identity");

export const storeIdentity = (identity: Identity | null): void => shelf().write("identity", identity);

export function setSecondGuest(second: boolean): void {
  tabShelf.write("second-guest", second || null);
  tabShelf.write("identity", null);
}
