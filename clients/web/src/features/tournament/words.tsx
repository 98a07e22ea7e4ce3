import type { JSX } from "preact";
import { counted } from "../../lib/text";
import { useCountdown } from "../../lib/time";
import type { Counts, TournamentSettings, TournamentSummary } from "../../net/messages";
import { termsInWords } from "../../shared/words";
import type { Followed } from "./use-tournament";

export const halves = (value: number): string =>
  Number.isInteger(value) ? `${value}` : `${Math.floor(value) || ""}½`;

export const scoreInWords = ({ black, white }: Counts): string => `${black}–${white}`;

export function settingsInWords({ system, rounds, terms, over_the_board }: TournamentSettings): string {
  const systems = {
    swiss: `Swiss, ${counted(rounds, "round")}`,
    round_robin: "Round robin",
    double_round_robin: "Double round robin",
  };
  return `${systems[system]} · ${over_the_board ? "on real boards" : termsInWords(terms)}`;
}

export function stageInWords({ status, round, settings }: TournamentSummary): string {
  if (status === "playing") return round > 0 ? `Round ${round} of ${settings.rounds}` : "Starting";
  return { waiting: "Waiting to start", finished: "Finished", aborted: "Called off" }[status];
}

/** Where the tournament is, and what it waits for. */
export function TournamentProgress({ followed: { state, at } }: { followed: Followed }): JSX.Element {
  const left = useCountdown(state.next_round_in_ms ?? 0, at, state.next_round_in_ms !== null);
  const open = state.pairings.boards.filter(({ score }) => !score).length;
  const winners = state.standings.filter(({ rank }) => rank === 1);
  return (
    <p class="progress">
      <b>{stageInWords(state)}</b>
      {state.status === "waiting" && ` · ${state.entrant_count} entered`}
      {open > 0 && ` · ${counted(open, "board")} still playing`}
      {state.paused && " · paused by the director"}
      {left > 0 && ` · next round in ${Math.ceil(left / 1000)} s`}
      {state.status === "finished" && open === 0 && winners.length === 1 && (
        <>
          {" "}
          · <bdi>{winners[0]?.player.name}</bdi> wins
        </>
      )}
    </p>
  );
}
