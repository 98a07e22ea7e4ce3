// What the service worker and the pages tell each other. After an upgrade, either may be the older.
import type { GameCode } from "../../net/messages";

export type ToWindow =
  /** Answer with a `WindowState`, on the port that comes with it. */
  | { type: "describe" }
  /** A notification for that path was tapped. */
  | { type: "open"; path: string }
  | { type: "pushed" };

export interface WindowState {
  /** Null in a second guest's tab, for whom no notification is meant. */
  path: string | null;
  /** Whether it can go to another page at no loss. */
  isFree: boolean;
  isInstalled: boolean;
}

export interface NotificationData {
  path: string;
  /** The game, if the notification says that it is the player's move. */
  turnIn?: GameCode;
}
