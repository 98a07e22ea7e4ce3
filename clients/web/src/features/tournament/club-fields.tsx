import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { ClubMessage } from "../../net/messages";
import { Switch } from "../../ui/fields";

export interface ClubForm {
  clubOnly: boolean;
  weekly: boolean;
  /** Its number; empty for none. */
  season: string;
}

interface ClubFieldsProps {
  club: ClubMessage;
  form: ClubForm;
  /** Only then can it repeat. */
  hasStart: boolean;
  onChange: (part: Partial<ClubForm>) => void;
}

/** What only a club's event can be. */
export function ClubFields({ club, form, hasStart, onChange }: ClubFieldsProps): JSX.Element {
  const seasons = club.page?.seasons ?? [];
  return (
    <>
      {hasStart && (
        <Switch
          label={t("club.weekly")}
          detail={t("club.weekly_detail")}
          on={form.weekly}
          onChange={(weekly) => onChange({ weekly })}
        />
      )}
      <Switch
        label={t("club.only")}
        detail={t(club.access === "open" ? "club.only_enter" : "club.only_see")}
        on={form.clubOnly}
        onChange={(clubOnly) => onChange({ clubOnly })}
      />
      {seasons.length > 0 && (
        <label class="field">
          {t("club.counts_for")}
          <select value={form.season} onChange={(event) => onChange({ season: event.currentTarget.value })}>
            <option value="">{t("club.no_season")}</option>
            {seasons.map(({ season, name }) => (
              <option key={season} value={season}>
                {name}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}
