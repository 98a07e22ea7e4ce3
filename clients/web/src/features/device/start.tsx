import type { JSX } from "preact";
import { keepBadge } from "./badge";
import { installPrompt } from "./install";
import { type Before, watchForOccasions } from "./occasion";
import { Offer } from "./offer";
import { registerWorker } from "./registration";
import { closeSeenNotifications } from "./seen";
import { keepSubscription } from "./subscription";
import { answerTaps } from "./taps";
import { followThemeColor } from "./theme-color";
import { followUpgrades } from "./upgrade";

export { Settings } from "./settings";

/** Returns what shows the offer of notifications, when there is one. */
export function start(before: Before | null): JSX.Element {
  followThemeColor();
  followUpgrades();
  addEventListener("appinstalled", () => installPrompt.set(null));
  if ("serviceWorker" in navigator) {
    registerWorker().catch(() => {});
    answerTaps();
    closeSeenNotifications();
    keepSubscription();
    keepBadge();
  }
  watchForOccasions(before);
  return <Offer />;
}
