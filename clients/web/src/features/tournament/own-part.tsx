import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { Placing, TournamentMessage } from "../../net/messages";
import { Switch } from "../../ui/fields";
import { request } from "../../ui/notices";
import { ChoiceField } from "./choice-field";
import { OwnReport } from "./report";

/** What an entrant can do for themself, besides withdrawing. */
export function OwnPart({ state, placing }: { state: TournamentMessage; placing: Placing }): JSX.Element {
  const { status, settings, round, tournament } = state;
  const about = { type: "edit_entrant", tournament } as const;
  const isIn = (status === "waiting" || status === "playing") && !placing.withdrawn;
  const next = round + 1;
  return (
    <>
      <OwnReport state={state} player={placing.player.id} />
      {status === "waiting" && settings.check_in && !settings.over_the_board && (
        <Switch
          label={t("scoring.check_in")}
          detail={t("scoring.check_in_detail")}
          on={!!placing.checked_in}
          onChange={(checked_in) => request({ ...about, checked_in })}
        />
      )}
      {isIn && status === "playing" && next <= settings.rounds && !state.drafting && (
        <Switch
          label={t("scoring.sit_out", { round: next })}
          detail={t("scoring.sit_out_detail")}
          on={placing.sits_out?.includes(next) ?? false}
          onChange={(on) => request({ ...about, [on ? "sit_out" : "sit_in"]: next })}
        />
      )}
      {isIn &&
        !!settings.finals &&
        round >= settings.rounds - 1 &&
        status === "playing" &&
        round <= settings.rounds &&
        !state.bracket && (
          <ChoiceField
            state={state}
            placing={placing}
            label={t("finals.own_choice")}
            offersDraw={settings.best_of !== 3}
          />
        )}
    </>
  );
}
