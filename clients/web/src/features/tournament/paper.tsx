import type { JSX } from "preact";
import { facts, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { setParams, useParam } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { Choice } from "../../ui/fields";
import { CrossTable } from "./cross-table";
import { ByBoard, ByName, PlayerCards, PrintedStandings, ScoreSheets } from "./sheets";
import { type Followed, isDirector, usePairings, useShownRound } from "./use-tournament";
import { roundInWords, stageInWords } from "./words";
import "./paper.lazy.css";

const OF_A_ROUND = ["boards", "names", "sheets"] as const;
const SHEETS = [...OF_A_ROUND, "blank", "standings", "cross", "cards"] as const;

/** What an event needs on paper, as it will come out on A4. */
export function Paper({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const directs = isDirector(followed, useStore(connection.session));
  const isOfRound = (sheet: string): boolean => OF_A_ROUND.some((each) => each === sheet);
  const offered = SHEETS.filter(
    (each) => (each !== "cards" || directs) && (state.round > 0 || !(isOfRound(each) || each === "cross")),
  );
  const wanted = useParam("sheet");
  const sheet = offered.find((each) => each === wanted) ?? (state.round > 0 ? "boards" : "standings");
  const round = useShownRound(state);
  const pairings = usePairings(state, round);
  const isPlain = sheet === "sheets" || sheet === "blank" || sheet === "cards";

  return (
    <div class="paper-page">
      <div class="card stack paper-tools">
        <h1>
          <a href={tournamentPath(state.tournament)}>
            <bdi>{state.name}</bdi>
          </a>
        </h1>
        <Choice
          legend={t("paper.sheet")}
          value={sheet}
          choices={offered.map((each) => [each, t(`paper.${each}`)])}
          onChange={(each) => setParams({ sheet: each })}
        />
        {sheet === "cards" && <p class="muted">{t("paper.cards_text")}</p>}
        <div class="inline-form">
          {isOfRound(sheet) && (
            <select
              aria-label={t("paper.round")}
              value={round}
              onChange={(event) => setParams({ round: event.currentTarget.value })}
            >
              {Array.from({ length: state.round }, (_, index) => (
                <option key={index} value={index + 1}>
                  {roundInWords(state, index + 1)}
                </option>
              ))}
            </select>
          )}
          <button type="button" class="primary" onClick={() => print()}>
            {t("tournament.print")}
          </button>
        </div>
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard can do only with the focus */}
      <section class={`paper table ${sheet}`} aria-label={t(`paper.${sheet}`)} tabIndex={0}>
        {!isPlain && (
          <header>
            <h2>
              <bdi>{state.name}</bdi>
            </h2>
            <p>
              {facts(
                t(`paper.${sheet}`),
                isOfRound(sheet) ? roundInWords(state, round) : stageInWords(state),
              )}
            </p>
            {!isOfRound(sheet) && state.round > state.settings.rounds && state.bracket && (
              <small>{t("paper.by_finals")}</small>
            )}
          </header>
        )}
        {sheet === "boards" && pairings && <ByBoard state={state} pairings={pairings} />}
        {sheet === "names" && pairings && <ByName state={state} pairings={pairings} />}
        {sheet === "sheets" && pairings && (
          <ScoreSheets state={state} round={round} boards={pairings.boards.filter(({ game }) => !game)} />
        )}
        {sheet === "blank" && <ScoreSheets state={state} boards={[null, null, null, null]} />}
        {sheet === "standings" && <PrintedStandings state={state} />}
        {sheet === "cross" && <CrossTable state={state} />}
        {sheet === "cards" && <PlayerCards state={state} />}
      </section>
    </div>
  );
}
