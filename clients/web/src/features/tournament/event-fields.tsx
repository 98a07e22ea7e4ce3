import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { ChangeTournamentRequest, TournamentSettings } from "../../net/messages";
import { Choice, Switch } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";

export interface EventForm {
  drafts: boolean;
  check_in: boolean;
  keep_apart: NonNullable<TournamentSettings["keep_apart"]>;
  bye_discs: string;
  finals: "0" | "2" | "4" | "8";
  best_of: "1" | "3";
  third_place: boolean;
}

export const eventFormOf = (settings: Partial<TournamentSettings>): EventForm => ({
  drafts: settings.drafts ?? false,
  check_in: settings.check_in ?? false,
  keep_apart: settings.keep_apart ?? "nobody",
  bye_discs: `${settings.bye_discs ?? 32}`,
  finals: `${settings.finals ?? 0}`,
  best_of: `${settings.best_of ?? 1}`,
  third_place: settings.third_place ?? false,
});

export const optionsOf = (form: EventForm): Pick<ChangeTournamentRequest, keyof EventForm> => ({
  ...form,
  bye_discs: Number(form.bye_discs),
  finals: Number(form.finals) as 0 | 2 | 4 | 8,
  best_of: Number(form.best_of) as 1 | 3,
});

interface EventFieldsProps {
  form: EventForm;
  onChange: (part: Partial<EventForm>) => void;
}

export function FinalsFields({ form, onChange }: EventFieldsProps): JSX.Element {
  return (
    <>
      <Choice
        legend={t("event.finals")}
        value={form.finals}
        choices={[
          ["0", t("event.no_finals")],
          ["2", "2"],
          ["4", "4"],
          ["8", "8"],
        ]}
        onChange={(finals) => onChange({ finals })}
      />
      {form.finals !== "0" && (
        <>
          <Choice
            legend={t("event.match")}
            value={form.best_of}
            choices={[
              ["1", t("event.one_game")],
              ["3", t("event.best_of_three")],
            ]}
            onChange={(best_of) => onChange({ best_of })}
          />
          <Switch
            label={t("event.third_place")}
            detail={t("event.third_place_detail")}
            on={form.third_place}
            onChange={(third_place) => onChange({ third_place })}
          />
        </>
      )}
    </>
  );
}

/** How its rounds are paired. Without `isEarly`, it leaves out what matters only until the first. */
export function PairingFields({
  form,
  onChange,
  isEarly,
}: EventFieldsProps & { isEarly: boolean }): JSX.Element {
  return (
    <>
      <Switch
        label={t("event.drafts")}
        detail={t("event.drafts_detail")}
        on={form.drafts}
        onChange={(drafts) => onChange({ drafts })}
      />
      {isEarly && (
        <>
          <Switch
            label={t("event.check_in")}
            detail={t("event.check_in_detail")}
            on={form.check_in}
            onChange={(check_in) => onChange({ check_in })}
          />
          <Choice
            legend={t("event.keep_apart")}
            value={form.keep_apart}
            choices={(["nobody", "club", "country"] as const).map((each) => [each, t(`event.apart.${each}`)])}
            onChange={(keep_apart) => onChange({ keep_apart })}
          />
        </>
      )}
      <NumberField
        label={t("event.bye_discs")}
        range={[0, 64]}
        value={form.bye_discs}
        onChange={(bye_discs) => onChange({ bye_discs })}
      />
    </>
  );
}
