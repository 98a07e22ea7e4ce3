import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { DAY_MS, HOUR_MS, MINUTE_MS } from "../../lib/time";
import type { TimeControl } from "../../net/messages";
import { Choice } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";

const DAYS = ["1", "2", "3", "5", "7", "14"] as const;
const UNIT_MS = { seconds: 1000, minutes: MINUTE_MS, hours: HOUR_MS, days: DAY_MS };
const LONGEST_MS = 14 * DAY_MS;

/** Time for the whole `game`, some `days` for each move, or any time for each `move`. */
export type ClockKind = "game" | "days" | "move";

/** What has been typed and chosen, for all kinds. */
export interface ClockForm {
  minutes: string;
  increment: string;
  days: (typeof DAYS)[number];
  amount: string;
  unit: keyof typeof UNIT_MS;
}

export const CLOCK_FORM: ClockForm = {
  minutes: "20",
  increment: "0",
  days: "3",
  amount: "12",
  unit: "hours",
};

export function timeControlOf(
  kind: ClockKind,
  { minutes, increment, days, amount, unit }: ClockForm,
): TimeControl {
  if (kind === "days") return { initial_ms: Number(days) * DAY_MS, per_move: true };
  if (kind === "move") return { initial_ms: Number(amount) * UNIT_MS[unit], per_move: true };
  return { initial_ms: Math.round(Number(minutes) * 60) * 1000, increment_ms: Number(increment) * 1000 };
}

interface ClockFieldsProps {
  kind: ClockKind;
  form: ClockForm;
  onChange: (part: Partial<ClockForm>) => void;
  /** Offers no unit below an hour. */
  slowOnly?: boolean;
}

export function ClockFields({ kind, form, onChange, slowOnly }: ClockFieldsProps): JSX.Element {
  if (kind === "days") {
    return (
      <Choice
        legend={t("setup.days")}
        columns={DAYS.length}
        value={form.days}
        choices={DAYS.map((days) => [days, days] as const)}
        onChange={(days) => onChange({ days })}
      />
    );
  }
  if (kind === "game") {
    return (
      <div class="inline-form">
        <NumberField
          label={t("setup.minutes")}
          range={[0.1, 1440]}
          fractions
          value={form.minutes}
          onChange={(minutes) => onChange({ minutes })}
        />
        <NumberField
          label={t("setup.increment")}
          range={[0, 3600]}
          value={form.increment}
          onChange={(increment) => onChange({ increment })}
        />
      </div>
    );
  }
  const units = Object.keys(UNIT_MS).slice(slowOnly ? 2 : 0) as ClockForm["unit"][];
  return (
    <div class="inline-form">
      <NumberField
        label={t("setup.amount")}
        range={[1, LONGEST_MS / UNIT_MS[form.unit]]}
        value={form.amount}
        onChange={(amount) => onChange({ amount })}
      />
      <label class="field">
        {t("setup.unit")}
        <select
          value={form.unit}
          onChange={(event) => onChange({ unit: event.currentTarget.value as ClockForm["unit"] })}
        >
          {units.map((unit) => (
            <option key={unit} value={unit}>
              {t(`setup.unit.${unit}`)}
            </option>
          ))}
        </select>
      </label>
    </div>
  );
}
