import type { JSX } from "preact";
import { t } from "../../../i18n/t";
import { useStore } from "../../../lib/store";
import { connection } from "../../../net/connection";
import type { Player } from "../../../net/messages";
import { useWakeLock } from "../../../ui/wake-lock";
import { EntryForm } from "../entry";
import { type Followed, isShutOut } from "../use-tournament";
import { ownPlacing, PauseButton, Prospect, placeInWords, TimeLeft } from "./own-place";

function Joining({ followed, player }: { followed: Followed; player: Player }): JSX.Element | null {
  const { state } = followed;
  if (state.arena?.disqualified.some(({ id }) => id === player.id))
    return <p role="status">{t("arena.you_are_disqualified")}</p>;
  if (isShutOut(followed)) return followed.club && <p class="muted">{t("arena.club_only")}</p>;
  if (!state.entries_open) return <p class="muted">{t("arena.entries_closed")}</p>;
  return <EntryForm state={state} player={player} look="primary large" />;
}

/** The time that is left, the viewer's place, and the button to join or pause. An entrant's stays in sight. */
export function OwnCard({ followed }: { followed: Followed }): JSX.Element | null {
  const { player } = useStore(connection.session);
  const { state } = followed;
  const placing = ownPlacing(followed);
  const isOn = state.status === "waiting" || state.status === "playing";
  // A phone that falls asleep would miss its first move.
  useWakeLock(isOn && placing !== null && !placing.withdrawn);
  if (!player || !(isOn || placing)) return null;
  return (
    <section class={placing ? "card own-card entered" : "card own-card"} aria-label={t("arena.your_part")}>
      <TimeLeft followed={followed} />
      {placing ? (
        <>
          <p>
            {state.status !== "waiting" && <b>{placeInWords(placing, state)}</b>}
            <Prospect followed={followed} placing={placing} />
          </p>
          {isOn && <PauseButton state={state} placing={placing} look="large" />}
        </>
      ) : (
        <div class="stack">
          <Joining followed={followed} player={player} />
        </div>
      )}
    </section>
  );
}
