// Numbers, times and lists as the page's language writes them.
import { catalogue } from "./catalogue";

/** A formatter is slow to make, so this keeps the one for the present locale. */
function formatter<T>(make: (locale: string) => T): () => T {
  let made: [locale: string, formatter: T] | undefined;
  return () => {
    const { locale } = catalogue.value;
    if (made?.[0] !== locale) made = [locale, make(locale)];
    return made[1];
  };
}

const numbers = (options: Intl.NumberFormatOptions): (() => Intl.NumberFormat) =>
  formatter((locale) => new Intl.NumberFormat(locale, options));

const ungrouped = numbers({ useGrouping: false });
const grouped = numbers({});
const tenths = numbers({ minimumFractionDigits: 1, maximumFractionDigits: 1 });
const dates = formatter((locale) => new Intl.DateTimeFormat(locale, { dateStyle: "medium" }));
const instants = formatter(
  (locale) => new Intl.DateTimeFormat(locale, { dateStyle: "medium", timeStyle: "short" }),
);
const moments = formatter(
  (locale) =>
    new Intl.DateTimeFormat(locale, {
      weekday: "short",
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    }),
);
const ages = formatter((locale) => new Intl.RelativeTimeFormat(locale, { style: "short", numeric: "auto" }));
const lists = formatter((locale) => new Intl.ListFormat(locale, { style: "narrow" }));
const measures = formatter((locale) => new Intl.ListFormat(locale, { style: "narrow", type: "unit" }));
const collator = formatter((locale) => new Intl.Collator(locale, { numeric: true }));
export const pluralRules = formatter((locale) => new Intl.PluralRules(locale));

/** Intl puts a space before a Japanese unit, which running text does not. */
const closedUp = (text: string): string => text.replace(/(\d) (?=\p{sc=Han})/gu, "$1");

/** A rating has no separator. */
export const formatNumber = (value: number): string =>
  (Math.abs(value) < 10_000 ? ungrouped : grouped)().format(value);

/** Always with a separator, for a column of counts. */
export const formatCount = (value: number): string => grouped().format(value);

export const formatTenths = (value: number): string => tenths().format(value);

export const formatList = (items: readonly string[]): string => lists().format(items);

export const compareNames = (a: string, b: string): number => collator().compare(a, b);

export const formatDate = (unixMs: number): string => dates().format(unixMs);

/** A day and its time, for what is at most a few weeks away. */
export const formatMoment = (unixMs: number): string => moments().format(unixMs);

/** A day with its year and time. */
export const formatInstant = (unixMs: number): string => instants().format(unixMs);

export function formatAge(unixMs: number): string {
  const minutes = Math.floor((Date.now() - unixMs) / 60_000);
  if (minutes < 1) return ages().format(0, "second");
  if (minutes < 60) return closedUp(ages().format(-minutes, "minute"));
  if (minutes < 24 * 60) return closedUp(ages().format(-Math.floor(minutes / 60), "hour"));
  return formatDate(unixMs);
}

export function formatDuration(ms: number): string {
  const counts = {
    day: Math.floor(ms / 86_400_000),
    hour: Math.floor(ms / 3_600_000) % 24,
    minute: Math.floor(ms / 60_000) % 60,
    second: (ms % 60_000) / 1000,
  };
  const parts = Object.entries(counts).flatMap(([unit, count]) =>
    count > 0
      ? count.toLocaleString(catalogue.value.locale, { style: "unit", unit, unitDisplay: "long" })
      : [],
  );
  return closedUp(measures().format(parts));
}

const twoDigits = (value: number): string => String(value).padStart(2, "0");

/** 1:05:00, 4:59, and with tenths from 0:09.9 down. */
export function formatClock(ms: number): string {
  if (ms < 10_000) return `0:0${formatTenths(Math.floor(ms / 100) / 10)}`;
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.floor(seconds / 60);
  const head = minutes < 60 ? minutes : `${Math.floor(minutes / 60)}:${twoDigits(minutes % 60)}`;
  return `${head}:${twoDigits(seconds % 60)}`;
}
