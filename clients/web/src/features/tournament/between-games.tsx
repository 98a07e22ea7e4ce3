import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { ArenaBar } from "./arena/bar";
import type { Followed } from "./use-tournament";
import { TournamentProgress } from "./words";

/** The tournament's progress and a link to it, shown under one of its games that has ended. */
export function BetweenGames({ code, followed }: { code: string; followed: Followed | null }): JSX.Element {
  const { arena, settings, status } = followed?.state ?? {};
  return (
    <>
      {followed && arena && settings?.system === "arena" && <ArenaBar followed={followed} isBetweenGames />}
      {followed && !arena && !(settings?.all_at_once && status === "playing") && (
        <TournamentProgress followed={followed} />
      )}
      <a class="button primary" href={tournamentPath(code)}>
        {t("tournament.standings")}
      </a>
    </>
  );
}
