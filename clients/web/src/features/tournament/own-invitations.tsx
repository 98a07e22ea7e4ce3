import type { JSX } from "preact";
import { formatMoment } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { gap, rich, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import type { TournamentSummary } from "../../net/messages";
import { useQuery } from "../../net/use-query";

const linkTo = ({ name, tournament }: TournamentSummary): { title: JSX.Element; tournament: string } => ({
  title: <bdi>{name}</bdi>,
  tournament: tournamentPath(tournament),
});

const startOf = ({ status, settings }: TournamentSummary): number =>
  (status === "waiting" && settings.starts_at) || 0;

/** For the home page: the viewer's newest invitation, and the first of their tournaments that start by themselves. */
export function OwnInvitations(): JSX.Element | null {
  const [found] = useQuery({ type: "list_tournaments" }, "tournaments");
  if (found?.type !== "tournaments") return null;
  const [newest, ...others] = found.invited;
  const [next] = found.own.filter(startOf).sort((a, b) => startOf(a) - startOf(b));
  if (!newest && !next) return null;
  return (
    <div class="card wide stack">
      {next && <p>{rich("home.next_event", { ...linkTo(next), date: formatMoment(startOf(next)) })}</p>}
      {newest && (
        <p>
          {rich("home.invited", { ...linkTo(newest), name: <bdi>{shownName(newest.director)}</bdi> })}
          {gap()}
          {others.length > 0 && (
            <a href="/tournaments">{t("home.all_invitations", { count: others.length + 1 })}</a>
          )}
        </p>
      )}
    </div>
  );
}
