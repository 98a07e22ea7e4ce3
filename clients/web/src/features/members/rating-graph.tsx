import type { JSX } from "preact";
import { formatDate } from "../../i18n/format";
import { t } from "../../i18n/t";
import type { RatingPoint } from "../../net/messages";
import "./members.lazy.css";

/** The rating after each game. Games are spaced evenly, whatever their dates. */
export function RatingGraph({ history }: { history: RatingPoint[] }): JSX.Element | null {
  const [first, last] = [history[0], history.at(-1)];
  if (!first || !last) return null;
  const ratings = (history.length > 1 ? history : [first, first]).map(({ rating }) => rating);
  const low = Math.floor((Math.min(...ratings) - 1) / 50) * 50;
  const high = Math.ceil((Math.max(...ratings) + 1) / 50) * 50;
  const width = ratings.length - 1;
  const line = `M${ratings.map((rating, index) => `${index} ${high - rating}`).join("L")}`;
  return (
    <div class="rating-graph">
      <p class="scale" aria-hidden="true">
        <small>{high}</small> <small>{(high + low) / 2}</small> <small>{low}</small>
      </p>
      <svg
        viewBox={`0 0 ${width} ${high - low}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={t("members.graph", {
          count: history.length,
          first: first.rating,
          last: last.rating,
          best: Math.max(...ratings),
        })}
      >
        <path class="area" d={`${line}V${high - low}H0Z`} />
        <path class="grid" d={[0, 0.5, 1].map((share) => `M0 ${share * (high - low)}H${width}`).join("")} />
        <path class="line" d={line} />
      </svg>
      <p class="dates" aria-hidden="true">
        <small>{formatDate(first.at)}</small> <small>{formatDate(last.at)}</small>
      </p>
    </div>
  );
}
