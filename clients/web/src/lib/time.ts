import { useEffect, useReducer } from "preact/hooks";
import { onReturn } from "./lifecycle";

export interface Instant {
  steady: number;
  wall: number;
}

export const now = (): Instant => ({ steady: performance.now(), wall: Date.now() });

/** The steady clock stops while some devices sleep and the wall clock can be set back, so ask both. */
export const msSince = (start: Instant): number =>
  Math.max(performance.now() - start.steady, Date.now() - start.wall);

/** What is left of `ms`, which was measured at `start`. It is read from the clock; timers only redraw. */
export function useCountdown(ms: number, start: Instant, running = true): number {
  const [, redraw] = useReducer<number, unknown>((count) => count + 1, 0);
  const left = running ? Math.max(0, ms - msSince(start)) : ms;
  useEffect(() => {
    if (!running || left === 0) return;
    const step = left > 10_000 ? 1000 : 100;
    const timer = setTimeout(redraw, left % step || step);
    const stopListening = onReturn(() => redraw(null));
    return () => {
      clearTimeout(timer);
      stopListening();
    };
  });
  return left;
}
