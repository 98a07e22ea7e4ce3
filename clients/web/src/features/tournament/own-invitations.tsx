import type { JSX } from "preact";
import { shownName } from "../../i18n/names";
import { gap, rich, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { useQuery } from "../../net/use-query";

/** The viewer's newest invitation to a tournament, for the home page. */
export function OwnInvitations(): JSX.Element | null {
  const [found] = useQuery({ type: "list_tournaments" }, "tournaments");
  const [newest, ...others] = found?.type === "tournaments" ? found.invited : [];
  if (!newest) return null;
  return (
    <div class="card wide">
      <p>
        {rich("home.invited", {
          name: <bdi>{shownName(newest.director)}</bdi>,
          title: <bdi>{newest.name}</bdi>,
          tournament: tournamentPath(newest.tournament),
        })}
        {gap()}
        {others.length > 0 && (
          <a href="/tournaments">{t("home.all_invitations", { count: others.length + 1 })}</a>
        )}
      </p>
    </div>
  );
}
