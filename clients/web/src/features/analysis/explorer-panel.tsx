import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { standardStart } from "../../board/rules";
import { formatCount } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import type { ExploredMove } from "../../net/messages";
import { OpeningName } from "../../shared/game-view/opening-name";
import { ResultBar } from "../../shared/study/result-bar";
import { ProblemNote } from "../../ui/submission";
import { FilterForm, SourceMenu, useAnswer, useFilter } from "./game-filter";
import { foundInWords, ListedGames } from "./listed-games";
import type { Analysis } from "./use-analysis";

/** Where a list begins. It is back at the top whenever the `question` is another. */
function useOffset(question: unknown): [number, (offset: number) => void] {
  const key = JSON.stringify(question);
  const [place, setPlace] = useState({ key, offset: 0 });
  return [place.key === key ? place.offset : 0, (offset) => setPlace({ key, offset })];
}

function MoveRow({ move, onPlay }: { move: ExploredMove; onPlay: () => void }): JSX.Element {
  const { square, games, black_wins: black, white_wins: white, draws } = move;
  return (
    // The button in it takes the keyboard, and its clicks come here too.
    <tr onClick={onPlay}>
      <th scope="row">
        <button type="button" class="ply">
          {square}
        </button>
      </th>
      <td>{formatCount(games)}</td>
      <td>
        <ResultBar
          parts={[
            ["black", black],
            ["drawn", draws],
            ["white", white],
          ]}
          label={t("explorer.results_of", { black, draws, white })}
        />
      </td>
    </tr>
  );
}

/** What has been played in the position on the board. */
export function ExplorerPanel({ analysis: { subject, path, go } }: { analysis: Analysis }): JSX.Element {
  const { event: _event, ...filter } = useFilter();
  const question = { ...filter, moves: path, position: subject.position ?? standardStart(subject.first) };
  const [offset, setOffset] = useOffset(question);
  const [answer, isStale] = useAnswer({ type: "explore", ...question, offset }, "explorer");
  const { player, color, from_year, to_year } = filter;
  const years = (from_year || to_year) && `${from_year ?? ""}–${to_year ?? ""}`;
  return (
    <section class="card panel" aria-label={t("analysis.tab.explorer")} aria-busy={isStale}>
      {answer?.type === "error" && <ProblemNote problem={answer} />}
      {answer?.type === "explorer" && (
        <>
          {answer.moves.length > 0 && (
            <table class="results explored">
              <thead>
                <tr>
                  <th scope="col">{t("explorer.move")}</th>
                  <th scope="col">{t("explorer.games")}</th>
                  <th scope="col">{t("explorer.results")}</th>
                </tr>
              </thead>
              <tbody>
                {answer.moves.map((move, index) => (
                  <MoveRow key={index} move={move} onPlay={() => isStale || go(path + move.square)} />
                ))}
              </tbody>
            </table>
          )}
          <div>
            <p role="status">{foundInWords(answer, filter.source)}</p>
            <OpeningName name={answer.opening} />
          </div>
        </>
      )}
      <SourceMenu {...filter} />
      <details>
        <summary>{facts(t("explorer.filter"), player, color && t(`color.${color}`), years || null)}</summary>
        <FilterForm filter={filter} />
      </details>
      {answer?.type === "explorer" && <ListedGames found={answer} offset={offset} onOffset={setOffset} />}
    </section>
  );
}
