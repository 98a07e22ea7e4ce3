import type { JSX } from "preact";
import { t } from "../../../i18n/t";
import { useStore } from "../../../lib/store";
import { connection } from "../../../net/connection";
import { lazy } from "../../../ui/lazy";
import { About } from "../about";
import { Links } from "../links";
import { type Followed, isDirector } from "../use-tournament";
import { TopBoards } from "./boards";
import { OwnCard } from "./own-card";
import { ownPlacing } from "./own-place";
import { ArenaProgress } from "./progress";
import { Pager, useStandings } from "./standings-pages";
import { ArenaTable } from "./table";
import { useScorecard } from "./use-scorecard";
import "./arena.lazy.css";

const Podium = lazy(async () => (await import("./podium")).Podium);
const ArenaDirecting = lazy(async () => (await import("./directing")).ArenaDirecting, "director");

export function ArenaPage({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const directs = isDirector(followed, useStore(connection.session));
  const page = useStandings(state, state.standings);
  const [scorecard, openScorecard] = useScorecard(state, directs);
  const own = ownPlacing(followed);
  const isOwnElsewhere = own && !page.standings.some(({ player }) => player.id === own.player.id);
  const title = t(state.status === "waiting" ? "tournament.players" : "tournament.standings");

  return (
    <div class="stack arena">
      <About followed={followed}>
        <ArenaProgress state={state} />
        <Links state={state} directs={directs} />
      </About>
      <OwnCard followed={followed} />
      {state.status === "finished" && <Podium standings={state.standings} />}
      {directs && <ArenaDirecting followed={followed} />}
      <div class="arena-columns">
        <section class="card stack" aria-label={t("tournament.standings")}>
          <h2>{title}</h2>
          <ArenaTable
            state={state}
            standings={
              isOwnElsewhere ? [...page.standings, own].sort((a, b) => a.rank - b.rank) : page.standings
            }
            onOpen={openScorecard}
          />
          <Pager page={page} />
        </section>
        <div class="stack">
          {state.status === "playing" && <TopBoards state={state} />}
          <section class="card stack" aria-label={t("arena.rules")}>
            <h2>{t("arena.rules")}</h2>
            <p>{t("arena.rules_pairing")}</p>
            <p>{t("arena.rules_points")}</p>
            {state.settings.games_per_pairing === 2 && <p>{t("arena.rules_paired")}</p>}
            <p>{t("arena.rules_end")}</p>
          </section>
        </div>
      </div>
      {scorecard}
    </div>
  );
}
