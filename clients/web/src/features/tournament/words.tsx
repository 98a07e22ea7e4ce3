import type { JSX } from "preact";
import { formatDuration } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { facts, rich, t } from "../../i18n/t";
import { useCountdown } from "../../lib/time";
import type {
  Counts,
  Match,
  TournamentMessage,
  TournamentSettings,
  TournamentSummary,
} from "../../net/messages";
import { termsInWords } from "../../shared/words";
import type { Followed } from "./use-tournament";
import "./tournament.lazy.css";

export const halves = (value: number): string =>
  Number.isInteger(value) ? `${value}` : `${Math.floor(value) || ""}½`;

/** For a field beside the one in which those discs are typed. */
export const otherSide = (discs: string): string => (discs === "" ? "" : `${64 - Number(discs)}`);

/** Where the discs are not known, the points. */
export function scoreInWords({ black, white }: Counts, no_discs?: boolean): string {
  const points = (Math.sign(black - white) + 1) / 2;
  return no_discs ? `${halves(points)}–${halves(1 - points)}` : `${black}–${white}`;
}

export const stageName = ({ stage, third_place }: Match): string =>
  third_place ? t("tournament.third_place") : t(`tournament.stage_of.${stage}`);

/** "Round 3", or "Final, game 2". */
export function roundInWords(
  { bracket = [], settings }: TournamentMessage,
  round: number,
  board = 1,
): string {
  for (const match of bracket) {
    const game = match.games.findIndex((each) => each.round === round && each.board === board) + 1;
    if (game)
      return match.best_of > 1
        ? t("tournament.game_of", { stage: stageName(match), game })
        : stageName(match);
  }
  return round > settings.rounds ? t("tournament.finals") : t("tournament.round", { round });
}

export function settingsInWords({
  system,
  rounds,
  terms,
  over_the_board,
  all_at_once,
  finals,
  duration_ms,
  games_per_pairing,
}: TournamentSettings): string {
  const name =
    system === "swiss" ? t("tournament.swiss_rounds", { count: rounds }) : t(`tournament.system.${system}`);
  return facts(
    name,
    !!duration_ms && formatDuration(duration_ms),
    games_per_pairing === 2 && t("tournament.paired"),
    all_at_once && t("tournament.all_at_once"),
    !!finals && t("tournament.finals_of", { count: finals }),
    over_the_board ? t("tournament.over_the_board") : termsInWords(terms),
    over_the_board && terms.rated && t("tournament.rated_at_boards"),
  );
}

export function stageInWords({ status, round, settings }: TournamentSummary): string {
  if (status !== "playing") return t(`tournament.stage.${status}`);
  const isArena = settings.system === "arena" || settings.system === "league";
  if (isArena || (round > 0 && settings.all_at_once)) return t("tournament.under_way");
  if (round > settings.rounds) return t("tournament.finals");
  return round > 0 ? t("tournament.round_of", { round, rounds: settings.rounds }) : t("tournament.starting");
}

/** Where the tournament is, and what it waits for. */
export function TournamentProgress({ followed: { state, at } }: { followed: Followed }): JSX.Element {
  const left = useCountdown(state.next_round_in_ms ?? 0, at, state.next_round_in_ms !== null);
  const open = state.pairings.boards.filter(({ score }) => !score).length;
  const [winner, ...equals] = state.standings.filter(({ rank }) => rank === 1);
  const isUndecided =
    state.bracket?.some((match) => !match.third_place && !match.winner) && state.status === "finished";
  const details = facts(
    isUndecided && t("tournament.undecided"),
    state.status === "waiting" && t("tournament.entered", { count: state.entrant_count }),
    // `pairings` are those of one round only.
    open > 0 && !state.settings.all_at_once && t("tournament.still_playing", { count: open }),
    state.drafting && t("tournament.drafting"),
    state.paused && t("tournament.paused"),
    left > 0 && t("tournament.next_round_in", { seconds: Math.ceil(left / 1000) }),
  );
  return (
    <p class="progress">
      <b>{stageInWords(state)}</b>
      {details && ` · ${details}`}
      {state.status === "finished" && open === 0 && !isUndecided && winner && equals.length === 0 && (
        <>
          {" · "}
          {rich("tournament.winner", { name: <bdi>{shownName(winner.player)}</bdi> })}
        </>
      )}
    </p>
  );
}
