import { onReturn } from "../../lib/lifecycle";
import { path } from "../../lib/router";
import { isSecondGuest } from "../../net/identity";
import { shownNotifications } from "../../net/push";
import { gameOnScreen } from "../../shared/followed-games";
import { shownPath } from "./place";
import type { NotificationData } from "./worker-messages";

async function closeSeen(): Promise<void> {
  const notifications = await shownNotifications();
  if (document.hidden || isSecondGuest()) return;
  for (const each of notifications)
    if ((each.data as NotificationData | null)?.path === shownPath()) each.close();
}

/** Closes a notification when the player comes to the page that it leads to. */
export function closeSeenNotifications(): void {
  path.subscribe(closeSeen);
  gameOnScreen.subscribe(closeSeen);
  onReturn(closeSeen);
  addEventListener("focus", closeSeen);
  closeSeen();
}
