// The little that every first page carries for notifications and installing. The rest is fetched later.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { loadParts } from "../../i18n/catalogue";
import { browserStorage } from "../../lib/storage";
import { Store, useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { ownGames } from "../../shared/followed-games";
import { isInstalled } from "./install";

const code = new Store<typeof import("./start") | null>(null);
let isWaking = false;

/** Whether there may be notifications or a badge to look after, from the start. */
export const isInUse = (): boolean => isInstalled() || !!browserStorage.read("push");

export async function wakeDevice(): Promise<void> {
  if (isWaking || code.value) return;
  // The tap that wakes it may make, join or move in a game before the code has come.
  const before = connection.online ? { seats: [...connection.seats], games: ownGames.value } : null;
  isWaking = true;
  const [loaded] = await Promise.all([import("./start"), loadParts("device")]).catch(() => []);
  isWaking = false;
  if (!loaded) return;
  code.set(loaded);
  loaded.start(before);
}

export function DeviceOffer(): JSX.Element | null {
  const loaded = useStore(code);
  return loaded && <loaded.Offer />;
}

export function DeviceSettings(): JSX.Element | null {
  const loaded = useStore(code);
  useEffect(() => void wakeDevice(), []);
  return loaded && <loaded.Settings />;
}
