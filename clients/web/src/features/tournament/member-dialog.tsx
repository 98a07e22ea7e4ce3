import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { byName } from "../../i18n/names";
import { t } from "../../i18n/t";
import type { TournamentMessage } from "../../net/messages";
import { useClub } from "../../shared/use-club";
import { CheckList } from "../../ui/check-list";
import { Dialog } from "../../ui/dialog";
import { useSubmission } from "../../ui/submission";
import { addEntrants } from "./add-entrants";

/** Lets an organiser enter members of the event's club. */
export function MemberDialog({
  state,
  onClose,
}: {
  state: TournamentMessage;
  onClose: () => void;
}): JSX.Element {
  const members = useClub(state.settings.club)?.page?.members;
  const [ticked, setTicked] = useState<string[]>([]);
  const taken = [...state.standings.map(({ player }) => player), ...(state.arena?.disqualified ?? [])];
  const free = byName(members ?? [], ({ player }) => player).filter(
    ({ player }) => !taken.some(({ id }) => id === player.id),
  );
  const chosen = free.filter(({ player }) => ticked.includes(player.id));

  const { onSubmit, problem } = useSubmission(async () => {
    const entrants = chosen.map(({ player }) => ({ name: `@${player.name}` }));
    const refusal = await addEntrants(state.tournament, entrants);
    if (!refusal) onClose();
    return refusal;
  });

  const shortcut = (label: string, some: typeof free): JSX.Element => (
    <button
      type="button"
      disabled={some.length === 0}
      onClick={() => setTicked(some.map(({ player }) => player.id))}
    >
      {label}
    </button>
  );

  return (
    <Dialog title={t("director.enter_members")} onClose={onClose}>
      {members && free.length === 0 && <p class="empty">{t("club.all_entered")}</p>}
      {free.length > 0 && (
        <form class="stack" onSubmit={onSubmit}>
          <p class="muted">{t("club.enter_text")}</p>
          <div class="buttons">
            {shortcut(
              t("club.tick_online"),
              free.filter(({ online }) => online),
            )}
            {shortcut(t("club.tick_all"), free)}
          </div>
          <CheckList
            legend={t("club.members")}
            items={free.map(({ player, online }) => [
              player.id,
              <>
                <bdi>{player.name}</bdi> {online && <small>{t("club.online")}</small>}
              </>,
            ])}
            chosen={ticked}
            onChange={setTicked}
          />
          {problem}
          <button type="submit" class="primary" disabled={chosen.length === 0}>
            {t("club.enter_count", { count: chosen.length })}
          </button>
        </form>
      )}
    </Dialog>
  );
}
