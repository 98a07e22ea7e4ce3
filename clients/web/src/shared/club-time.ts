import { catalogue } from "../i18n/catalogue";
import { formatMoment } from "../i18n/format";
import { t } from "../i18n/t";

function momentIn(timeZone: string | undefined, unixMs: number): string | null {
  try {
    const shape = { weekday: "short", hour: "numeric", minute: "2-digit" } as const;
    return new Date(unixMs).toLocaleString(catalogue.value.locale, { ...shape, timeZone });
  } catch {
    // The server may know a zone that this browser does not.
    return null;
  }
}

/** The day and time on the club's clocks, if the viewer's show another. */
export function clubTime(unixMs: number, zone: string | undefined): string | null {
  const time = momentIn(zone, unixMs);
  return time && time !== momentIn(undefined, unixMs) ? t("when.club_time", { time }) : null;
}

/** In the viewer's time zone, and also in the club's where that differs. */
export function momentInWords(unixMs: number, zone: string | undefined): string {
  const [own, club] = [formatMoment(unixMs), clubTime(unixMs, zone)];
  return club ? t("when.both", { own, club }) : own;
}
