import { browserStorage } from "../../lib/storage";
import { DEFAULT_NAME, site } from "../../net/site";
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
    // For the title of the worker's offline page.
    browserStorage.write("site-name", site.value.name === DEFAULT_NAME ? null : site.value.name);
    answerTaps();
    closeSeenNotifications();
    keepSubscription();
    keepBadge();
  }
  watchForOccasions(before);
}
