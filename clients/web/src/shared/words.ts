// Clocks, settings, ratings and results as players read and hear them.

import { opponent } from "../board/rules";
import { colorName } from "../board/words";
import { counted } from "../lib/text";
import { formatClock } from "../lib/time";
import type {
  Color,
  Counts,
  Membership,
  OfferKind,
  Reason,
  Result,
  Terms,
  TimeControl,
} from "../net/messages";

export function timeControlName(clock: TimeControl | null): string {
  if (!clock) return "No clock";
  const increment = (clock.increment_ms ?? 0) / 1000;
  if (clock.initial_ms % 60_000 === 0) return `${clock.initial_ms / 60_000}+${increment}`;
  if (clock.initial_ms > 60_000) return `${formatClock(clock.initial_ms)}+${increment}`;
  return `${clock.initial_ms / 1000} s${increment ? ` + ${increment} s` : ""}`;
}

function durationInWords(ms: number): string {
  const parts = {
    hour: Math.floor(ms / 3_600_000),
    minute: Math.floor(ms / 60_000) % 60,
    second: (ms % 60_000) / 1000,
  };
  return Object.entries(parts)
    .flatMap(([unit, count]) => (count > 0 ? counted(count, unit) : []))
    .join(" ");
}

export function timeControlInFull(clock: TimeControl | null): string {
  if (!clock) return "No clock";
  const { initial_ms: initial, increment_ms: increment } = clock;
  return `${durationInWords(initial)} each${increment ? `, plus ${durationInWords(increment)} a move` : ""}`;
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

const OFF_THE_BOARD: Partial<Record<Reason, string>> = {
  resignation: "by resignation",
  timeout: "on time",
  abandonment: "by abandonment",
  agreement: "by agreement",
  forfeit: "by forfeit",
  adjudication: "by adjudication",
};

/** What follows "won": "40–24", with the discs of `side` first, or "on time" where the discs did not decide. */
export function howDecided({ reason, score }: Result, discs: Counts, side: Color): string {
  // A record from elsewhere may state a score, and stop before the end.
  const counts = ["board_full", "wipeout", "blocked"].includes(reason) ? discs : score;
  return OFF_THE_BOARD[reason] ?? `${counts[side]}–${counts[opponent(side)]}`;
}

/** "Black wins 40–24", "White wins on time". */
export const resultInBrief = (result: Result, discs: Counts): string =>
  `${verdict(result, null)} ${howDecided(result, discs, result.winner ?? "black")}`;

export const OFFER_WORDS: Record<OfferKind, string> = {
  draw: "offers a draw",
  takeback: "asks to take back a move",
  rematch: "offers a rematch",
};
