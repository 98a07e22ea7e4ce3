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

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** 1:05:00, 4:59, and with tenths from 0:09.9 down. */
export function formatClock(ms: number): string {
  if (ms < 10_000) return `0:0${(Math.floor(ms / 100) / 10).toFixed(1)}`;
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${head}:${twoDigits(seconds % 60)}`;
}

export const formatDate = (unixMs: number): string =>
  new Date(unixMs).toLocaleDateString("en-GB", { dateStyle: "medium" });

export function formatAge(unixMs: number): string {
  const minutes = Math.floor((Date.now() - unixMs) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return `${minutes} min ago`;
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h ago`;
  return formatDate(unixMs);
}
