import type { JSX } from "preact";
import { facts, t } from "../../i18n/t";
import { MINUTE_MS } from "../../lib/time";
import { clubTime } from "../../shared/club-time";

/** A moment as the field holds it: on the viewer's clock, to the minute. Empty for none. */
export const typedStart = (unixMs: number | undefined): string =>
  unixMs
    ? new Date(unixMs - new Date(unixMs).getTimezoneOffset() * MINUTE_MS).toISOString().slice(0, 16)
    : "";

export const startOf = (typed: string): number | null => new Date(typed).getTime() || null;

interface StartFieldProps {
  value: string;
  /** The time zone of the event's club. */
  zone: string | undefined;
  onChange: (value: string) => void;
}

export function StartField({ value, zone, onChange }: StartFieldProps): JSX.Element {
  const start = startOf(value);
  return (
    <label class="field">
      {t("when.start")}
      <input
        type="datetime-local"
        max="9999-12-31T23:59"
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
      <small>{start ? facts(t("when.your_time"), clubTime(start, zone)) : t("when.by_hand")}</small>
    </label>
  );
}
