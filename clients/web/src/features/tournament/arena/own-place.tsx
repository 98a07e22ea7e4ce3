// What an arena tells a player of themself, on its own page and beside their games.
import type { JSX } from "preact";
import { formatClock } from "../../../i18n/format";
import { facts, rich, t } from "../../../i18n/t";
import { gamePath } from "../../../lib/paths";
import { useStore } from "../../../lib/store";
import { useCountdown } from "../../../lib/time";
import type { GameCode, Placing, TournamentMessage } from "../../../net/messages";
import { ownGames } from "../../../shared/followed-games";
import { request } from "../../../ui/notices";
import type { Followed } from "../use-tournament";

const LONGEST_CLOSING_MS = 30_000;

/** Null for a viewer who is not in the standings. */
export const ownPlacing = ({ place }: Followed): Placing | null =>
  place && place.placing.rank > 0 ? place.placing : null;

/** Null unless the arena's time is running. */
function useTimeLeft({ state, at }: Followed): number | null {
  const ms = state.status === "playing" ? (state.arena?.ends_in_ms ?? null) : null;
  const left = useCountdown(ms ?? 0, at, ms !== null);
  return ms === null ? null : left;
}

export function TimeLeft({ followed }: { followed: Followed }): JSX.Element | null {
  const left = useTimeLeft(followed);
  if (left === null) return null;
  return <span role="timer">{rich("place.time_left", { time: formatClock(left) })}</span>;
}

export const placeInWords = (
  { rank, points, arena }: Placing,
  { entrant_count, status }: TournamentMessage,
): string =>
  facts(
    t("place.rank", { rank, players: entrant_count }),
    t("place.points", { count: points }),
    status === "playing" && arena?.streak && t("place.doubled"),
  );

/** The viewer's game in that arena, if one is on. */
export const useOwnGame = ({ tournament }: TournamentMessage): GameCode | undefined =>
  useStore(ownGames).find(({ room, state }) => room.settings.tournament === tournament && state.turn)?.room
    .game;

/** What happens next for an entrant who is not at their board. */
export function Prospect({ followed, placing }: { followed: Followed; placing: Placing }): JSX.Element {
  const { status, paused, settings } = followed.state;
  const left = useTimeLeft(followed);
  const game = useOwnGame(followed.state);
  function words(): JSX.Element | string {
    if (status === "finished" || status === "aborted") return t("place.over");
    if (game) return rich("place.game_is_on", { game: gamePath(game) });
    if (placing.withdrawn) return t("place.paused");
    if (status === "waiting") return t("place.before");
    if (paused) return t("place.held");
    const isClosing = left !== null && left <= Math.min((settings.duration_ms ?? 0) / 10, LONGEST_CLOSING_MS);
    return t(isClosing ? "place.closing" : "place.waiting");
  }
  return <span role="status">{words()}</span>;
}

interface PauseButtonProps {
  state: TournamentMessage;
  placing: Placing;
  look?: string;
}

export function PauseButton({
  state: { tournament, status },
  placing,
  look = "",
}: PauseButtonProps): JSX.Element {
  const paused = placing.withdrawn;
  return (
    <button
      type="button"
      class={paused ? `primary ${look}` : look}
      onClick={() => request({ type: paused ? "enter" : "withdraw", tournament })}
    >
      {t(paused ? "place.resume" : status === "waiting" ? "tournament.withdraw" : "place.pause")}
    </button>
  );
}
