import type { JSX } from "preact";
import { byName } from "../../i18n/names";
import { t } from "../../i18n/t";
import type { TournamentMessage } from "../../net/messages";
import { Nameplate } from "../../shared/player/nameplate";
import { isSlow } from "../../shared/slow";
import { Icon } from "../../ui/icon";
import { request } from "../../ui/notices";

/** The members who have been invited to a tournament, and have not answered. */
export function Invited({
  state,
  directs,
}: {
  state: TournamentMessage;
  directs: boolean;
}): JSX.Element | null {
  if (state.invited.length === 0) return null;
  return (
    <>
      <h2>{t("tournament.invited")}</h2>
      <ul class="rows" aria-label={t("tournament.invited")}>
        {byName(state.invited, (player) => player).map((player) => (
          <li key={player.id}>
            <p class="who">
              <Nameplate player={player} slow={isSlow(state.settings.terms)} />
            </p>
            {directs && (
              <button
                type="button"
                class="quiet"
                aria-label={t("tournament.uninvite", { name: player.name })}
                onClick={() => request({ type: "withdraw", tournament: state.tournament, player: player.id })}
              >
                <Icon name="close" />
              </button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}
