// Clocks, settings, ratings and results as players read and hear them.

import { colorName } from "../board/words";
import { counted } from "../lib/text";
import type { Color, Membership, Reason, Result, Terms, TimeControl } from "../net/messages";

export function timeControlName(clock: TimeControl | null): string {
  if (!clock) return "No clock";
  const increment = (clock.increment_ms ?? 0) / 1000;
  if (clock.initial_ms % 60_000 === 0) return `${clock.initial_ms / 60_000}+${increment}`;
  return `${clock.initial_ms / 1000} s${increment ? ` + ${increment} s` : ""}`;
}

export function timeControlInFull(clock: TimeControl | null): string {
  if (!clock) return "No clock";
  const { initial_ms: initial, increment_ms: increment } = clock;
  const each = initial % 60_000 ? counted(initial / 1000, "second") : counted(initial / 60_000, "minute");
  return `${each} each${increment ? `, plus ${counted(increment / 1000, "second")} a move` : ""}`;
}

export const ratingText = ({ rating, provisional }: Membership): string =>
  `${rating}${provisional ? "?" : ""}`;

export const termsInWords = ({ clock, rated, first, balanced }: Terms): string =>
  [timeControlName(clock), rated && "rated", `${colorName(first)} first`, balanced && "balanced opening"]
    .filter(Boolean)
    .join(" · ");

/** The result as the player of `me`, or a spectator, reads it. */
export function verdict({ winner }: Result, me: Color | null): string {
  if (!winner) return "Draw";
  if (!me) return `${colorName(winner)} wins`;
  return winner === me ? "You win" : "You lose";
}

export function reasonInWords({ winner, reason }: Result): string {
  const loser = winner === "white" ? "Black" : "White";
  const words: Record<Reason, string> = {
    wipeout: `${loser} has no discs left`,
    board_full: "The board is full",
    blocked: "Neither side can move",
    resignation: `${loser} resigned`,
    timeout: `${loser} ran out of time`,
    abandonment: winner ? `${loser} left the game` : "Both players left",
    agreement: "Both players agreed",
    forfeit: `${loser} did not begin in time`,
    adjudication: "Decided by the director",
  };
  // A newer server may know more reasons.
  return words[reason] ?? "The game is over";
}
