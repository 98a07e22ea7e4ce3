import type { JSX } from "preact";
import { facts, t } from "../../../i18n/t";
import { useStore } from "../../../lib/store";
import { connection } from "../../../net/connection";
import { timeControlName } from "../../../shared/words";
import { lazy } from "../../../ui/lazy";
import { type Followed, isDirector } from "../use-tournament";
import { TopBoards } from "./boards";
import { HeadToHead } from "./head-to-head";
import { LeagueJoining } from "./league-joining";
import { LeagueTable } from "./league-table";
import { Pager, useStandings } from "./standings-pages";
import { useScorecard } from "./use-scorecard";
import "../tournament.lazy.css";
import "./arena.lazy.css";
import "./league.lazy.css";

const ArenaDirecting = lazy(async () => (await import("./directing")).ArenaDirecting, "director");

/** The site's one endless arena, for bots. */
export function LeaguePage({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const directs = isDirector(followed, useStore(connection.session));
  // The leaders that come by themselves lack the head-to-head results.
  const page = useStandings(state);
  const standings = page.earlier === null && page.standings.length === 0 ? state.standings : page.standings;
  const [scorecard, openScorecard] = useScorecard(state, directs);
  return (
    <div class="stack arena">
      <section class="card stack" aria-label={t("tournament.about")}>
        <div>
          <h1>{t("tournament.system.league")}</h1>
          <p class="muted">
            {facts(
              timeControlName(state.settings.terms.clock),
              t("league.bots", { count: state.entrant_count }),
              t("league.pairings", { count: state.arena?.pairings ?? 0 }),
            )}
          </p>
        </div>
        <p>{t("league.text")}</p>
        {state.paused && <p class="note">{t("league.paused")}</p>}
      </section>
      {directs && <ArenaDirecting followed={followed} />}
      <div class="arena-columns">
        <section class="card stack" aria-label={t("tournament.standings")}>
          <h2>{t("tournament.standings")}</h2>
          <LeagueTable standings={standings} onOpen={openScorecard} />
          <Pager page={page} />
        </section>
        <div class="stack">
          <LeagueJoining />
          <TopBoards state={state} />
        </div>
      </div>
      <HeadToHead standings={page.standings} />
      {scorecard}
    </div>
  );
}
