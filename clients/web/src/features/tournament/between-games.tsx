import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { useTournament } from "./use-tournament";
import { TournamentProgress } from "./words";

/** The tournament's progress and a link to it, shown under one of its games that has ended. */
export function BetweenGames({ code }: { code: string }): JSX.Element {
  const [followed] = useTournament(code);
  return (
    <>
      {followed && !(followed.state.settings.all_at_once && followed.state.status === "playing") && (
        <TournamentProgress followed={followed} />
      )}
      <a class="button primary" href={tournamentPath(code)}>
        {t("tournament.standings")}
      </a>
    </>
  );
}
