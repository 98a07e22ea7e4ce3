import type { JSX } from "preact";
import { t } from "../../../i18n/t";
import { useScreenfuls } from "../use-screenfuls";
import type { Followed } from "../use-tournament";
import { WallBoards } from "../wall-boards";
import { WallFrame, WallInvite, WallLink } from "../wall-frame";
import { TimeLeft } from "./own-place";
import { Podium } from "./podium";
import { ArenaProgress } from "./progress";
import { ArenaTable } from "./table";

/** As many as fit on one page. */
const MOST_BOARDS = 6;

/** The leaders, beside the link until games are on, then the top boards, and at last the podium. */
export function ArenaWall({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const { standings, status, pairings } = state;
  const [places, range] = useScreenfuls<HTMLDivElement>(standings.length, standings.length, "tbody tr");
  const progress = (
    <>
      <ArenaProgress state={state} />
      <TimeLeft followed={followed} />
    </>
  );
  return (
    <WallFrame state={state} progress={progress}>
      {status === "finished" || status === "aborted" ? (
        <div class="wall-podium">
          <Podium standings={standings} />
        </div>
      ) : pairings.boards.length > 0 ? (
        <WallBoards state={state} boards={pairings.boards.slice(0, MOST_BOARDS)} />
      ) : (
        <WallInvite followed={followed} />
      )}
      <section class="card" aria-label={t("tournament.standings")}>
        <div ref={places}>
          <ArenaTable state={state} standings={standings.slice(...range)} />
        </div>
        {pairings.boards.length > 0 && state.entries_open && (
          <WallLink state={state}>{t("arena.join_late")}</WallLink>
        )}
      </section>
    </WallFrame>
  );
}
