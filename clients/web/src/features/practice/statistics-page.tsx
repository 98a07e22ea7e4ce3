import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { colorName } from "../../board/words";
import { formatNumber } from "../../i18n/format";
import { t } from "../../i18n/t";
import type { Tally } from "../../net/messages";
import { explain } from "../../net/problems";
import { useQuery } from "../../net/use-query";
import { ResultBar } from "../../shared/study/result-bar";
import { openingName } from "../../shared/words";
import { Chip } from "../../ui/fields";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { LossPlot, PHASES } from "./loss-plot";
import "./practice.lazy.css";

const COLORS = ["black", "white"] as const;
const PENDING_MS = 2000;

const gamesIn = ({ wins, draws, losses }: Tally): number => wins + draws + losses;

function Results({ heading, rows }: { heading: string; rows: [JSX.Element, Tally][] }): JSX.Element {
  return (
    <table class="results">
      <thead>
        <tr>
          <th scope="col">{heading}</th>
          <th scope="col">{t("statistics.games")}</th>
          <th scope="col">{t("statistics.results")}</th>
        </tr>
      </thead>
      <tbody>
        {rows.map(
          ([label, tally], index) =>
            gamesIn(tally) > 0 && (
              <tr key={index}>
                <th scope="row">{label}</th>
                <td>{formatNumber(gamesIn(tally))}</td>
                <td>
                  <ResultBar
                    parts={[
                      ["won", tally.wins],
                      ["drawn", tally.draws],
                      ["lost", tally.losses],
                    ]}
                    label={t("statistics.tally", tally)}
                  />
                </td>
              </tr>
            ),
        )}
      </tbody>
    </table>
  );
}

export function StatisticsPage(): JSX.Element {
  const [found, askAgain] = useQuery({ type: "statistics" }, "statistics");
  useTitle(t("statistics.title"));
  useEffect(() => {
    const isPending = found?.type === "error" ? found.retry_after_ms : found?.pending;
    const timer = isPending ? setInterval(() => document.hidden || askAgain(), PENDING_MS) : 0;
    return () => clearInterval(timer);
  }, [found]);

  if (!found) return <Loading>{t("game.loading")}</Loading>;
  if (found.type === "error")
    return <MessagePage title={t("statistics.title")}>{explain(found)}</MessagePage>;
  const { openings, losses, pending } = found;
  if (openings.length === 0)
    return <MessagePage title={t("statistics.title")}>{t("statistics.none")}</MessagePage>;
  return (
    <div class="stack study-page">
      <div class="hero">
        <h1>{t("statistics.title")}</h1>
        <p>{t("statistics.pitch", { count: gamesIn(found.black) + gamesIn(found.white) })}</p>
      </div>
      <section class="card stack" aria-label={t("statistics.by_color")}>
        <h2>{t("statistics.by_color")}</h2>
        <Results
          heading={t("statistics.color")}
          rows={COLORS.map((color) => [
            <span key={color} class="result-of">
              <Chip color={color} /> {colorName(color)}
            </span>,
            found[color],
          ])}
        />
      </section>
      {losses.length + pending > 0 && (
        <section class="card stack" aria-label={t("statistics.losses")}>
          <h2>{t("statistics.losses")}</h2>
          <p class="muted">{t("statistics.losses_text")}</p>
          {pending > 0 && (
            <p>
              <i class="spinner" /> {t("statistics.pending", { count: pending })}
            </p>
          )}
          {PHASES.map((phase) => (
            <LossPlot key={phase} losses={losses} phase={phase} />
          ))}
        </section>
      )}
      <section class="card stack" aria-label={t("statistics.by_opening")}>
        <h2>{t("statistics.by_opening")}</h2>
        <Results
          heading={t("statistics.opening")}
          rows={openings.flatMap((opening) =>
            COLORS.map((color): [JSX.Element, Tally] => [
              <span key={color} class="result-of">
                <Chip color={color} /> <span class="unseen">{colorName(color)}</span>{" "}
                {opening.name ? openingName(opening.name) : t("statistics.unnamed")}
              </span>,
              opening[color],
            ]),
          )}
        />
      </section>
    </div>
  );
}
