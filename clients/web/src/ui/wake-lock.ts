import { useEffect } from "preact/hooks";
import { onReturn } from "../lib/lifecycle";

/** Keeps the screen on while `wanted`, where the browser can: not over plain HTTP, nor on a low battery. */
export function useWakeLock(wanted: boolean): void {
  useEffect(() => {
    if (!wanted || !navigator.wakeLock) return;
    let held: Promise<WakeLockSentinel | null> | undefined;
    const release = (): void => void held?.then((lock) => lock?.release()).catch(() => {});
    function acquire(): void {
      release();
      held = navigator.wakeLock.request("screen").catch(() => null);
    }
    acquire();
    // The browser ends the lock whenever the page is hidden.
    const stopListening = onReturn(acquire);
    return () => {
      stopListening();
      release();
    };
  }, [wanted]);
}
