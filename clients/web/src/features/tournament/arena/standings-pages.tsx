import type { JSX } from "preact";
import { t } from "../../../i18n/t";
import { setParams, useParam } from "../../../lib/router";
import type { Placing, TournamentMessage } from "../../../net/messages";
import { useQuery } from "../../../net/use-query";

const PAGE = 25;
const REFRESH_MS = 5000;

export interface StandingsPage {
  standings: Placing[];
  /** The offsets of the pages before and after it, if there are any. */
  earlier: number | null;
  later: number | null;
}

/** The page of the standings that the address names. `leaders` are the first page, if that need not be fetched. */
export function useStandings(
  { tournament, entrant_count }: TournamentMessage,
  leaders?: Placing[],
): StandingsPage {
  const wanted = Number(useParam("from"));
  const offset = Number.isInteger(wanted) && wanted > 0 && wanted < entrant_count ? wanted : 0;
  const known = offset === 0 ? leaders : undefined;
  const [answer] = useQuery(
    known ? null : { type: "standings", tournament, offset },
    "standings",
    REFRESH_MS,
  );
  const fetched = !known && answer?.type === "standings" ? answer : null;
  const standings = fetched?.standings ?? leaders ?? [];
  const end = (fetched?.offset ?? 0) + standings.length;
  return {
    standings,
    earlier: offset > 0 ? Math.max(0, offset - PAGE) : null,
    later: standings.length > 0 && end < (fetched?.total ?? entrant_count) ? end : null,
  };
}

export function Pager({ page: { earlier, later } }: { page: StandingsPage }): JSX.Element | null {
  if (earlier === null && later === null) return null;
  const step = (to: number | null, label: string): JSX.Element => (
    <button type="button" disabled={to === null} onClick={() => setParams({ from: to || null })}>
      {label}
    </button>
  );
  return (
    <div class="buttons">
      {step(earlier, t("arena.higher"))}
      {step(later, t("arena.lower"))}
    </div>
  );
}
