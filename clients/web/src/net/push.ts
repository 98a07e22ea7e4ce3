// Whose notifications this device gets, and how that ends.
import { browserStorage } from "../lib/storage";
import { Store } from "../lib/store";
import { connection } from "./connection";
import type { NotificationKind, PlayerId } from "./messages";
import { writePushNote } from "./push-note";

export interface PushChoice {
  player: PlayerId;
  isMember: boolean;
  /** The kinds that are switched off. */
  muted: NotificationKind[];
  /** What the server has last confirmed, and when. */
  sent?: { endpoint: string; language: string; summary: string; at: number };
}

export const storedChoice = (): PushChoice | null => browserStorage.read<PushChoice>("push");

/** Null while notifications are off. */
export const pushChoice = new Store(storedChoice());
addEventListener("storage", () => pushChoice.set(storedChoice()));

export function storeChoice(choice: PushChoice | null): void {
  browserStorage.write("push", choice);
  pushChoice.set(choice);
}

/** Whether the device's player has said no, and so is not asked again. */
export const hasDeclined = (): boolean => browserStorage.read<boolean>("push-declined") === true;

export const setDeclined = (has: boolean): void => void browserStorage.write("push-declined", has || null);

/** Undefined without one, as over plain HTTP. */
export async function workerRegistration(): Promise<ServiceWorkerRegistration | undefined> {
  try {
    return await navigator.serviceWorker.getRegistration();
  } catch {
    return undefined;
  }
}

export async function shownNotifications(): Promise<Notification[]> {
  return (await (await workerRegistration())?.getNotifications?.().catch(() => [])) ?? [];
}

/** Works offline too: the push service then tells the server, at its next attempt. */
export async function endSubscription(): Promise<void> {
  const endpoint = storedChoice()?.sent?.endpoint;
  storeChoice(null);
  if (endpoint && connection.online) connection.ask({ type: "unsubscribe_push", endpoint });
  try {
    await (await (await workerRegistration())?.pushManager.getSubscription())?.unsubscribe();
  } catch {}
  if (!storedChoice()) await writePushNote(null);
}

/** Leaves nothing of the player's on the device, and has the next one asked anew. */
export async function releaseDevice(): Promise<void> {
  setDeclined(false);
  navigator.setAppBadge?.(0).catch(() => {});
  endSubscription();
  for (const notification of await shownNotifications()) notification.close();
}
