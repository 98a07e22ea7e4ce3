// Why this tab cannot have notifications.
import { connection } from "../../net/connection";
import { isSecondGuest } from "../../net/identity";
import { isInstalled } from "./install";

export type Obstacle =
  "operator" | "http" | "home_screen" | "browser" | "second_guest" | "denied" | "no_player";

/** Only the browsers of iPhones and iPads have both. An iPad calls itself a Mac. */
export const isIos = (): boolean => "standalone" in navigator && navigator.maxTouchPoints > 0;

/** One that the player cannot remove comes before one that they can. */
export function obstacle(): Obstacle | null {
  const { site, player } = connection.session.value;
  if (site && !site.push_key) return "operator";
  if (!isSecureContext) return "http";
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return isIos() && !isInstalled() ? "home_screen" : "browser";
  if (isSecondGuest()) return "second_guest";
  if (Notification.permission === "denied") return "denied";
  return player ? null : "no_player";
}
