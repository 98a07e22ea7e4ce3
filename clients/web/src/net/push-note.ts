// What the service worker knows of this device's subscription. It cannot read localStorage, so the page leaves
// it a note in a cache, which holds nothing else.
import type { NotificationKind, PlayerId, SubscribePushRequest } from "./messages";

export interface PushNote {
  player: PlayerId;
  /** The server's public key. */
  key: string;
  language: string;
  kinds: NotificationKind[];
}

const CACHE = "push";
const ENTRY = "/push-note";

export async function readPushNote(): Promise<PushNote | null> {
  try {
    return (await (await caches.match(ENTRY, { cacheName: CACHE }))?.json()) ?? null;
  } catch {
    return null;
  }
}

/** Null removes it. Notifications work without one, so a failure is passed over. */
export async function writePushNote(note: PushNote | null): Promise<void> {
  try {
    if (note) await (await caches.open(CACHE)).put(ENTRY, new Response(JSON.stringify(note)));
    else await caches.delete(CACHE);
  } catch {}
}

export function subscribeRequest(
  subscription: PushSubscription,
  { language, kinds }: PushNote,
): SubscribePushRequest {
  const { p256dh = "", auth = "" } = subscription.toJSON().keys ?? {};
  return { type: "subscribe_push", endpoint: subscription.endpoint, p256dh, auth, language, kinds };
}
