import { wakeDevice } from "../features/device/device";
import { GameView } from "../features/game/game-view";
import { loadParts } from "../i18n/catalogue";
import { connection } from "../net/connection";
import { PlayerDialog, TransferDialog } from "../shared/player/dialogs";
import { MenuDialog, OptionsDialog } from "./header";
import { preloadPage } from "./routes";

const SETTLED_MS = 20_000;

/**
 * From the first tap or key, or else after a while, fetches what any page can lead to. It is then there at once,
 * also while the server is away or after an upgrade has removed it.
 */
export function stockUpSoon(): void {
  const stop = new AbortController();
  function stockUp(): void {
    // A browser remembers a failed import.
    if (!connection.online) return;
    stop.abort();
    clearInterval(timer);
    wakeDevice();
    preloadPage("/");
    for (const part of [GameView, MenuDialog, OptionsDialog, PlayerDialog, TransferDialog]) part.preload();
    loadParts("refusal", "opening").catch(() => {});
  }
  const timer = setInterval(stockUp, SETTLED_MS);
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, stockUp, { signal: stop.signal });
}
