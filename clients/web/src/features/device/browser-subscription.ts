// The subscription that the browser holds with its push service.
import { endSubscription, storedChoice } from "../../net/push";
import { registerWorker } from "./registration";

/** A browser that cannot reach its push service may never say so. */
const PATIENCE_MS = 20_000;

const bytesOf = (base64url: string): Uint8Array<ArrayBuffer> =>
  Uint8Array.from(atob(base64url.replaceAll("-", "+").replaceAll("_", "/")), (letter) =>
    letter.charCodeAt(0),
  );

async function subscribe(key: string): Promise<PushSubscription> {
  const { pushManager } = await registerWorker();
  const applicationServerKey = bytesOf(key);
  const present = await pushManager.getSubscription();
  if (present) {
    const itsKey = new Uint8Array(present.options.applicationServerKey ?? new ArrayBuffer(0));
    if (itsKey.join() === applicationServerKey.join()) return present;
    await present.unsubscribe();
  }
  const made = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  // It may come long after the player has given up.
  if (!storedChoice()) await endSubscription();
  return made;
}

/** The present one, or a new one if that is for another key. Null if there is none to be had. */
export function subscriptionFor(key: string): Promise<PushSubscription | null> {
  return new Promise((resolve) => {
    setTimeout(() => resolve(null), PATIENCE_MS);
    subscribe(key).then(resolve, () => resolve(null));
  });
}
