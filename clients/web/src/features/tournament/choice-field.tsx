import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { Color, Placing, TournamentMessage } from "../../net/messages";
import { request } from "../../ui/notices";

interface ChoiceFieldProps {
  state: TournamentMessage;
  placing: Placing;
  label: string;
  /** They are, or may be, the higher seed of a single game. */
  offersDraw?: boolean;
}

/** What a finalist takes when the choice is theirs. */
export function ChoiceField({
  state,
  placing: { player, choice },
  label,
  offersDraw,
}: ChoiceFieldProps): JSX.Element {
  const color = choice?.color ?? state.settings.terms.first;
  const value = offersDraw && (choice?.draw ?? !choice?.color) ? "draw" : color;
  function choose({ currentTarget: menu }: JSX.TargetedEvent<HTMLSelectElement>): void {
    const wanted =
      menu.value === "draw"
        ? { color: choice?.color, draw: true }
        : { color: menu.value as Color, draw: offersDraw ? false : (choice?.draw ?? true) };
    request({ type: "edit_entrant", tournament: state.tournament, player: player.id, choice: wanted });
    menu.value = value;
  }
  return (
    <label class="field">
      {label}
      <select value={value} onChange={choose}>
        {offersDraw && <option value="draw">{t("finals.the_draw")}</option>}
        <option value="black">{t("color.black")}</option>
        <option value="white">{t("color.white")}</option>
      </select>
    </label>
  );
}
