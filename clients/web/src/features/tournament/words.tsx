import type { JSX } from "preact";
import { shownName } from "../../i18n/names";
import { facts, rich, t } from "../../i18n/t";
import { useCountdown } from "../../lib/time";
import type { Counts, TournamentSettings, TournamentSummary } from "../../net/messages";
import { termsInWords } from "../../shared/words";
import type { Followed } from "./use-tournament";
import "./tournament.lazy.css";

export const halves = (value: number): string =>
  Number.isInteger(value) ? `${value}` : `${Math.floor(value) || ""}½`;

export const scoreInWords = ({ black, white }: Counts): string => `${black}–${white}`;

export function settingsInWords({
  system,
  rounds,
  terms,
  over_the_board,
  all_at_once,
}: TournamentSettings): string {
  const name =
    system === "swiss" ? t("tournament.swiss_rounds", { count: rounds }) : t(`tournament.system.${system}`);
  return facts(
    name,
    all_at_once && t("tournament.all_at_once"),
    over_the_board ? t("tournament.over_the_board") : termsInWords(terms),
  );
}

export function stageInWords({ status, round, settings }: TournamentSummary): string {
  if (status !== "playing") return t(`tournament.stage.${status}`);
  if (round > 0 && settings.all_at_once) return t("tournament.under_way");
  return round > 0 ? t("tournament.round_of", { round, rounds: settings.rounds }) : t("tournament.starting");
}

/** Where the tournament is, and what it waits for. */
export function TournamentProgress({ followed: { state, at } }: { followed: Followed }): JSX.Element {
  const left = useCountdown(state.next_round_in_ms ?? 0, at, state.next_round_in_ms !== null);
  const open = state.pairings.boards.filter(({ score }) => !score).length;
  const [winner, ...equals] = state.standings.filter(({ rank }) => rank === 1);
  const details = facts(
    state.status === "waiting" && t("tournament.entered", { count: state.entrant_count }),
    // `pairings` are those of one round only.
    open > 0 && !state.settings.all_at_once && t("tournament.still_playing", { count: open }),
    state.paused && t("tournament.paused"),
    left > 0 && t("tournament.next_round_in", { seconds: Math.ceil(left / 1000) }),
  );
  return (
    <p class="progress">
      <b>{stageInWords(state)}</b>
      {details && ` · ${details}`}
      {state.status === "finished" && open === 0 && winner && equals.length === 0 && (
        <>
          {" · "}
          {rich("tournament.winner", { name: <bdi>{shownName(winner.player)}</bdi> })}
        </>
      )}
    </p>
  );
}
