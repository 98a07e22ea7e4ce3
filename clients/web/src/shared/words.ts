// Clocks, settings, ratings and results as players read and hear them.

import { opponent } from "../board/rules";
import { colorName } from "../board/words";
import { formatClock, formatDuration, formatNumber } from "../i18n/format";
import { facts, lookUp, t } from "../i18n/t";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../lib/time";
import type { Color, Counts, Membership, Result, Terms, TimeControl } from "../net/messages";

export function timeControlName(clock: TimeControl | null): string {
  if (!clock) return t("terms.no_clock");
  if (clock.per_move) return timeControlInFull(clock);
  const increment = (clock.increment_ms ?? 0) / 1000;
  if (clock.initial_ms % 60_000 === 0) return `${clock.initial_ms / 60_000}+${formatNumber(increment)}`;
  if (clock.initial_ms > 60_000) return `${formatClock(clock.initial_ms)}+${formatNumber(increment)}`;
  const seconds = clock.initial_ms / 1000;
  return increment ? t("terms.seconds_plus", { seconds, increment }) : t("terms.seconds", { seconds });
}

export function timeControlInFull(clock: TimeControl | null): string {
  if (!clock) return t("terms.no_clock");
  const time = formatDuration(clock.initial_ms);
  if (clock.per_move) return t("terms.per_move", { time });
  return clock.increment_ms
    ? t("terms.time_plus", { time, increment: formatDuration(clock.increment_ms) })
    : t("terms.time", { time });
}

/** What a slow clock shows: "3 days", "2d 23h", "5h 12m", and in its last hour the same as any other. */
export function slowTimeLeft(ms: number): string {
  if (ms < HOUR_MS) return formatClock(ms);
  if (ms % (ms < DAY_MS ? HOUR_MS : DAY_MS) === 0) return formatDuration(ms);
  const [days, hours] = [Math.floor(ms / DAY_MS), Math.floor(ms / HOUR_MS) % 24];
  return days > 0
    ? t("terms.days_left", { days, hours })
    : t("terms.hours_left", { hours, minutes: Math.floor(ms / MINUTE_MS) % 60 });
}

type Rating = Pick<Membership, "rating" | "provisional">;

/** A member has no slow rating of their own until their first rated slow game. */
export const ratingIn = (member: Membership, slow?: boolean): Rating =>
  slow ? (member.slow ?? { rating: 1500, provisional: true }) : member;

export const ratingText = ({ rating, provisional }: Rating): string => `${rating}${provisional ? "?" : ""}`;

export const termsInWords = ({ clock, rated, first, balanced }: Terms): string =>
  facts(
    timeControlName(clock),
    rated && t("terms.rated"),
    t("terms.first", { color: colorName(first) }),
    balanced && t("terms.balanced"),
  );

export const openingName = (name: string): string => lookUp(`opening.${name}`) ?? name;

/** The outcome for the player of `me`, or for a spectator. */
export function outcomeFor({ winner }: Result, me: Color | null): "draw" | "wins" | "you_win" | "you_lose" {
  if (!winner) return "draw";
  if (!me) return "wins";
  return winner === me ? "you_win" : "you_lose";
}

export const verdict = (result: Result, me: Color | null): string =>
  t(`result.${outcomeFor(result, me)}`, { color: colorName(result.winner ?? "black") });

const ON_THE_BOARD = ["wipeout", "board_full", "blocked"] as const;
const OFF_THE_BOARD = [
  "resignation",
  "timeout",
  "abandonment",
  "agreement",
  "forfeit",
  "adjudication",
] as const;

export function reasonInWords({ winner, reason }: Result): string {
  if (reason === "abandonment" && !winner) return t("result.both_left");
  // A newer server may know more reasons.
  if (![...ON_THE_BOARD, ...OFF_THE_BOARD].includes(reason)) return t("result.over");
  return t(`result.why.${reason}`, { color: colorName(opponent(winner ?? "black")) });
}

/** "You win 40–24", with the discs of `side` first, or "You win on time" where the discs did not decide. */
export function withHow(
  outcome: ReturnType<typeof outcomeFor> | "won" | "lost",
  { winner, reason, score }: Result,
  discs: Counts,
  side: Color,
): string {
  const decider = OFF_THE_BOARD.find((each) => each === reason) ?? "discs";
  // A record from elsewhere may state a score, and stop before the end.
  const counts = ON_THE_BOARD.some((each) => each === reason) ? discs : score;
  return t(`result.${outcome}.${decider}`, {
    color: colorName(winner ?? "black"),
    own: counts[side],
    other: counts[opponent(side)],
  });
}

/** "Black wins 40–24", "White wins on time". */
export const resultInBrief = (result: Result, discs: Counts): string =>
  withHow(outcomeFor(result, null), result, discs, result.winner ?? "black");
