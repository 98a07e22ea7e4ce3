import { keepBadge } from "./badge";
import { installPrompt } from "./install";
import { type Before, watchForOccasions } from "./occasion";
import { keepWorker } from "./registration";
import { closeSeenNotifications } from "./seen";
import { keepSubscription } from "./subscription";
import { answerTaps } from "./taps";
import { followThemeColor } from "./theme-color";
import { followUpgrades } from "./upgrade";

export { Offer } from "./offer";
export { Settings } from "./settings";

export function start(before: Before | null): void {
  followThemeColor();
  followUpgrades();
  addEventListener("appinstalled", () => installPrompt.set(null));
  if ("serviceWorker" in navigator) {
    keepWorker();
    answerTaps();
    closeSeenNotifications();
    keepSubscription();
    keepBadge();
  }
  watchForOccasions(before);
}
