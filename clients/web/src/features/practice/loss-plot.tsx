import type { JSX } from "preact";
import { formatDate, formatTenths } from "../../i18n/format";
import { t } from "../../i18n/t";
import { reviewPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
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
  // A game that ended before this phase leaves a gap, so that a column is the same game in each plot.
  const games = losses.flatMap((game, column) =>
    game[phase] === null ? [] : { column, value: game[phase] },
  );
  const [first, last] = [losses[0], losses.at(-1)];
  if (!first || !last || games.length === 0) return null;
  const values = games.map(({ value }) => value);
  const means = values.map((_, index) => meanOf(values.slice(Math.max(index + 1 - WINDOW, 0), index + 1)));
  // One scale for all phases, so that they can be compared.
  const top =
    10 * Math.ceil(Math.max(1, ...losses.flatMap((game) => PHASES.map((each) => game[each] ?? 0))) / 10);
  const width = Math.max(losses.length, WINDOW);
  const summary = t("statistics.mean", {
    mean: formatTenths(meanOf(values)),
    lately: formatTenths(means.at(-1) ?? 0),
  });
  function openGame({ currentTarget, clientX }: PointerEvent): void {
    const box = (currentTarget as Element).getBoundingClientRect();
    const chosen = losses[Math.floor(((clientX - box.left) / box.width) * width)];
    if (chosen) navigate(reviewPath(chosen.game));
  }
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
        onPointerUp={openGame}
        aria-label={t("statistics.plot", { values: values.join(", ") })}
      >
        <path class="grid" d={[0, 0.5, 1].map((share) => `M0 ${share * top}H${width}`).join("")} />
        <path
          class="bars"
          d={games.map(({ value, column }) => `M${column + 0.1} ${top}v${-value}h0.8v${value}`).join("")}
        />
        <path
          class="trend"
          d={`M${games.map(({ column }, index) => `${column + 0.5} ${top - (means[index] ?? 0)}`).join("L")}`}
        />
      </svg>
      <p class="dates" aria-hidden="true" style={{ width: `${(100 * losses.length) / width}%` }}>
        <small>{formatDate(first.at)}</small>{" "}
        {formatDate(last.at) !== formatDate(first.at) && <small>{formatDate(last.at)}</small>}
      </p>
    </figure>
  );
}
