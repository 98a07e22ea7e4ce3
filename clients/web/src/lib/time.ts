import { useEffect, useReducer } from "preact/hooks";
import { onReturn } from "./lifecycle";

export const MINUTE_MS = 60_000;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

export interface Instant {
  steady: number;
  wall: number;
}

export const now = (): Instant => ({ steady: performance.now(), wall: Date.now() });

/** The steady clock stops while some devices sleep and the wall clock can be set back, so ask both. */
export const msSince = (start: Instant): number =>
  Math.max(performance.now() - start.steady, Date.now() - start.wall);

/**
 * What is left of `ms`, which was measured at `start`. It is read from the clock; timers only redraw. A `slow` one
 * redraws once a minute until its last hour.
 */
export function useCountdown(ms: number, start: Instant, running = true, slow = false): number {
  const [, redraw] = useReducer<number, unknown>((count) => count + 1, 0);
  const left = running ? Math.max(0, ms - msSince(start)) : ms;
  useEffect(() => {
    if (!running || left === 0) return;
    const step = slow && left > HOUR_MS ? MINUTE_MS : left > 10_000 ? 1000 : 100;
    const timer = setTimeout(redraw, left % step || step);
    const stopListening = onReturn(() => redraw(null));
    return () => {
      clearTimeout(timer);
      stopListening();
    };
  });
  return left;
}
