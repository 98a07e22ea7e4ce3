import { HOUR_MS } from "../lib/time";
import type { Terms } from "../net/messages";

/** Whether each move has an hour or more, so that the players need never be there together. */
export const isSlow = ({ clock }: Pick<Terms, "clock">): boolean =>
  clock?.per_move === true && clock.initial_ms >= HOUR_MS;
