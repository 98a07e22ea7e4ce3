import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import type { TournamentMessage } from "../../net/messages";
import { lazy } from "../../ui/lazy";
import { Byes, namesIn } from "./names";
import { Standings } from "./standings";
import { useScreenfuls } from "./use-screenfuls";
import { type Followed, usePairings } from "./use-tournament";
import { WallBoards } from "./wall-boards";
import { WallFrame, WallInvite } from "./wall-frame";
import { TournamentProgress } from "./words";

const MOST_PLACES = 40;
/** Two screenfuls. */
const ROUND_MS = 30_000;

const Bracket = lazy(async () => (await import("./bracket")).Bracket, "finals");

/** The present round, or each in turn where all are played at once. */
function useRound({ round, settings }: TournamentMessage): number {
  const [turns, setTurns] = useState(0);
  const rotates = settings.all_at_once && round > 0;
  useEffect(() => {
    if (!rotates) return;
    const timer = setInterval(() => setTurns((count) => count + 1), ROUND_MS);
    return () => clearInterval(timer);
  }, [rotates]);
  return rotates ? (turns % round) + 1 : round;
}

/** The wall of a tournament with rounds. It pages through boards and standings by itself. */
export function Wall({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const round = useRound(state);
  const { boards = [], byes = [] } = usePairings(state, round) ?? {};
  const [places, range] = useScreenfuls<HTMLDivElement>(state.standings.length, MOST_PLACES, "tbody tr");
  const progress = (
    <>
      <TournamentProgress followed={followed} />
      {state.settings.all_at_once && round > 0 && <p>{t("tournament.round", { round })}</p>}
    </>
  );

  return (
    <WallFrame state={state} progress={progress}>
      {state.bracket ? (
        <div class="wall-finals">
          <Bracket state={state} />
          {round > state.settings.rounds && state.status === "playing" && (
            <WallBoards key={round} state={state} boards={boards} />
          )}
        </div>
      ) : state.pairings.boards.length > 0 ? (
        <WallBoards key={round} state={state} boards={boards} />
      ) : (
        <WallInvite followed={followed} />
      )}
      <section class="card" aria-label={t("tournament.standings")}>
        <div ref={places}>
          <Standings state={state} range={range} />
        </div>
        <Byes names={byes.map(namesIn(state))} />
      </section>
    </WallFrame>
  );
}
