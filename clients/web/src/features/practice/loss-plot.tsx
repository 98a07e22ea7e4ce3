import type { JSX } from "preact";
import { formatDate, formatTenths } from "../../i18n/format";
import { t } from "../../i18n/t";
import type { GameLosses } from "../../net/messages";

export const PHASES = ["opening", "midgame", "endgame"] as const;

/** The line is the mean of so many games. */
const WINDOW = 10;

const meanOf = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;

/** The discs lost in one phase of each game. Games are spaced evenly, whatever their dates. */
export function LossPlot({
  losses,
  phase,
}: {
  losses: GameLosses[];
  phase: (typeof PHASES)[number];
}): JSX.Element | null {
  const games = losses.filter((game) => game[phase] !== null);
  const [first, last] = [games[0], games.at(-1)];
  if (!first || !last) return null;
  const values = games.map((game) => game[phase] ?? 0);
  const means = values.map((_, index) => meanOf(values.slice(Math.max(index + 1 - WINDOW, 0), index + 1)));
  // One scale for all phases, so that they can be compared.
  const top =
    10 * Math.ceil(Math.max(1, ...losses.flatMap((game) => PHASES.map((each) => game[each] ?? 0))) / 10);
  const width = Math.max(values.length, WINDOW);
  const summary = t("statistics.mean", {
    mean: formatTenths(meanOf(values)),
    lately: formatTenths(means.at(-1) ?? 0),
  });
  return (
    <figure class="loss-plot">
      <figcaption>
        <b>{t(`statistics.phase.${phase}`)}</b> <small>{summary}</small>
      </figcaption>
      <p class="scale" aria-hidden="true">
        <small>{top}</small> <small>0</small>
      </p>
      <svg
        viewBox={`0 0 ${width} ${top}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t("statistics.plot", { values: values.join(", ") })}
      >
        <path class="grid" d={[0, 0.5, 1].map((share) => `M0 ${share * top}H${width}`).join("")} />
        <path
          class="bars"
          d={values.map((value, index) => `M${index + 0.1} ${top}v${-value}h0.8v${value}`).join("")}
        />
        <path class="trend" d={`M${means.map((mean, index) => `${index + 0.5} ${top - mean}`).join("L")}`} />
      </svg>
      <p class="dates" aria-hidden="true" style={{ width: `${(100 * values.length) / width}%` }}>
        <small>{formatDate(first.at)}</small>{" "}
        {formatDate(last.at) !== formatDate(first.at) && <small>{formatDate(last.at)}</small>}
      </p>
    </figure>
  );
}
