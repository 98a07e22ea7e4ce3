import type { JSX } from "preact";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Match, Placing, TournamentMessage } from "../../net/messages";
import { ChoiceField } from "./choice-field";
import { namesIn } from "./names";
import { stageName } from "./words";
import "./bracket.lazy.css";

/** Who has a say in the match's next colours, or in those of its real board that is open, and whether about the draw. */
function choosers(state: TournamentMessage, match: Match): [Placing, boolean][] {
  const [higher, lower] = [match.higher, match.lower].map((id) =>
    state.standings.find(({ player }) => player.id === id),
  );
  const last = match.games.at(-1);
  const board = last?.higher === null ? state.pairings.boards[last.board - 1] : undefined;
  if (state.status !== "playing" || match.winner || !higher || !lower || board?.game || board?.moves)
    return [];
  const played = match.games.filter((game) => game.higher !== null);
  if (match.best_of === 1) {
    const takesDraw = higher.choice?.draw ?? !higher.choice?.color;
    return takesDraw
      ? [
          [higher, true],
          [lower, false],
        ]
      : [[higher, true]];
  }
  const lead = played.reduce((sum, game) => sum + (game.higher ?? 0) - (game.lower ?? 0), 0);
  return played.length === 1 ? [] : [[lead < 0 ? lower : higher, false]];
}

/** The finals, stage by stage. Without `directs`, as on the wall, it has no controls at all. */
export function Bracket({ state, directs }: { state: TournamentMessage; directs?: boolean }): JSX.Element {
  const nameOf = namesIn(state);
  const { bracket = [] } = state;
  const me = connection.session.value.player?.id;

  function card(match: Match, index: number): JSX.Element {
    const isPublished = match.games.at(-1)?.higher === null;
    const mayChoose = (id: string): boolean =>
      directs === true || (directs === false && id === me && !isPublished);
    return (
      <div class="match" key={index}>
        {match.third_place && <h3>{stageName(match)}</h3>}
        {(["higher", "lower"] as const).map((side) => {
          const player = match[side];
          const hasWon = player !== null && player === match.winner;
          return (
            <p key={side} class={hasWon ? "winner" : undefined}>
              <bdi>{player ? nameOf(player) : "–"}</bdi>
              {hasWon && <span class="unseen">{t("finals.wins")}</span>}
              {match.games.map((game) => (
                <span key={game.round}>{game[side] ?? "·"}</span>
              ))}
            </p>
          );
        })}
        {choosers(state, match).map(
          ([placing, offersDraw]) =>
            mayChoose(placing.player.id) && (
              <ChoiceField
                key={placing.player.id}
                {...{ state, placing, offersDraw }}
                label={t("finals.choice_of", { name: shownName(placing.player) })}
              />
            ),
        )}
      </div>
    );
  }

  return (
    <section class="card stack across" aria-label={t("tournament.finals")}>
      <h2>{t("tournament.finals")}</h2>
      <div class="bracket">
        {[8, 4, 2].map((stage) => {
          const matches = bracket.filter((match) => match.stage === stage);
          return (
            matches[0] && (
              <div key={stage}>
                <h3>{stageName(matches[0])}</h3>
                <div>{matches.map(card)}</div>
              </div>
            )
          );
        })}
      </div>
    </section>
  );
}
