// The little that every first page carries for notifications and installing. The rest is fetched later.
import type { JSX } from "preact";
import { loadParts } from "../../i18n/catalogue";
import { browserStorage } from "../../lib/storage";
import { Store, useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { ownGames } from "../../shared/followed-games";
import { lazy } from "../../ui/lazy";
import { isInstalled } from "./install";

const load = () => import("./start");

export const DeviceSettings = lazy(async () => (await load()).Settings, "device");

const offer = new Store<JSX.Element | null>(null);
let isAwake = false;

export const DeviceOffer = (): JSX.Element | null => useStore(offer);

/** Whether there may be notifications or a badge to look after, from the start. */
export const isInUse = (): boolean => isInstalled() || !!browserStorage.read("push");

export async function wakeDevice(): Promise<void> {
  if (isAwake) return;
  // The tap that wakes it may make, join or move in a game before the code has come.
  const before = connection.online ? { seats: [...connection.seats], games: ownGames.value } : null;
  isAwake = true;
  const [code] = await Promise.all([load(), loadParts("device"), DeviceSettings.preload()]).catch(() => []);
  isAwake = !!code;
  if (code) offer.set(code.start(before));
}
