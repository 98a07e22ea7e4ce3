import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { FilterForm, SourceMenu, useAnswer, useFilter } from "./game-filter";
import { foundInWords, ListedGames } from "./listed-games";

/** The search for games by player, event and year. */
export function LibraryPage(): JSX.Element {
  const filter = useFilter();
  const offset = Math.max(Number.parseInt(useParam("offset") ?? "", 10) || 0, 0);
  const [answer, isStale] = useAnswer({ type: "search_library", ...filter, offset }, "library_games");
  useTitle(t("explorer.library"));
  return (
    <div class="stack study-page">
      <div class="hero">
        <h1>{t("explorer.library")}</h1>
      </div>
      <div class="card stack">
        <SourceMenu {...filter} />
        <FilterForm filter={filter} withEvent />
      </div>
      {answer && (
        <section class="card stack" aria-label={t("explorer.games")} aria-busy={isStale}>
          {answer.type === "error" ? (
            <ProblemNote problem={answer} />
          ) : (
            <>
              <h2 aria-live="polite">{foundInWords(answer, filter.source)}</h2>
              <ListedGames
                found={answer}
                offset={offset}
                onOffset={(to) => setParams({ offset: to || null })}
              />
            </>
          )}
        </section>
      )}
    </div>
  );
}
