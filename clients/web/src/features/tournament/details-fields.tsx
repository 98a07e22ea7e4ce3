import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { halfWidth } from "../../lib/text";
import type { Placing, RosterLine } from "../../net/messages";
import { Switch, TextField } from "../../ui/fields";

export type DetailsForm = Record<
  "family_name" | "given_name" | "country" | "club" | "wof_id" | "rating",
  string
>;

export const detailsFormOf = ({
  family_name = "",
  given_name = "",
  country = "",
  club = "",
  wof_id,
  rating,
}: Partial<Placing>): DetailsForm => ({
  family_name,
  given_name,
  country,
  club,
  wof_id: `${wof_id ?? ""}`,
  rating: `${rating ?? ""}`,
});

export const detailsOf = (form: DetailsForm): Omit<RosterLine, "name"> => ({
  ...form,
  wof_id: form.wof_id ? Number(form.wof_id) : null,
  rating: Number(form.rating),
});

interface DetailsFieldsProps {
  form: DetailsForm;
  onChange: (form: DetailsForm) => void;
  needsNames?: boolean;
}

/** What the federation knows a player by. */
export function DetailsFields({ form, onChange, needsNames }: DetailsFieldsProps): JSX.Element {
  const text = (key: "family_name" | "given_name" | "country" | "club", optional = true): JSX.Element => (
    <TextField
      label={t(`entrant.${key}`)}
      optional={optional}
      value={form[key]}
      onChange={(value) => onChange({ ...form, [key]: value })}
    />
  );
  const digits = (key: "wof_id" | "rating", most: number): JSX.Element => (
    <label class="field">
      {t(`entrant.${key}`)}
      <input
        inputMode="numeric"
        autocomplete="off"
        pattern={`[0-9]{0,${most}}`}
        value={form[key]}
        onInput={(event) => onChange({ ...form, [key]: halfWidth(event.currentTarget.value).trim() })}
      />
    </label>
  );
  const isNew = form.wof_id === "0";
  return (
    <>
      <div class="inline-form">
        {text("family_name", !needsNames)}
        {text("given_name")}
      </div>
      <div class="inline-form">
        {text("country")}
        {text("club")}
      </div>
      <Switch
        label={t("entrant.newcomer")}
        detail={t("entrant.newcomer_detail")}
        on={isNew}
        onChange={(on) => onChange({ ...form, wof_id: on ? "0" : "" })}
      />
      <div class="inline-form">
        {!isNew && digits("wof_id", 8)}
        {digits("rating", 4)}
      </div>
    </>
  );
}
