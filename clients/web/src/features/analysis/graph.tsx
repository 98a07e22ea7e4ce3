import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { Turn } from "../../net/messages";

interface GraphProps {
  turns: readonly Turn[];
  /** How many of the first turns may still change. */
  drafted: number;
  plies: number;
  shown: number;
  onPick: (ply: number) => void;
}

/** From 100 for White's wipe-out down to 0 for Black's. Close games get most of the room. */
function heightOf({ color }: Turn, score: number): number {
  const lead = color === "white" ? score : -score;
  return 50 + (60 * lead) / (Math.abs(lead) + 16);
}

/** Who stood better at each position: the more white, the better for White. */
export function Graph({ turns, drafted, plies, shown, onPick }: GraphProps): JSX.Element {
  const before = (turn: Turn): string => `${turn.ply - 1} ${100 - heightOf(turn, turn.score)}`;
  const after = (turn: Turn): string => `${turn.ply} ${100 - heightOf(turn, turn.score - turn.lost)}`;
  const [first, last] = [turns[0], turns.at(-1)];
  const line = last ? `${turns.map(before).join("L")}L${after(last)}` : "";
  const from = first ? first.ply - 1 : plies;
  const exactFrom = (turns.find((turn) => turn.exact)?.ply ?? plies + 1) - 1;
  const turning = turns.filter((turn) => turn.turning_point && turn.ply > drafted);

  function pick(event: PointerEvent): void {
    if (event.buttons !== 1) return;
    const { left, width } = (event.currentTarget as Element).getBoundingClientRect();
    onPick(Math.round(((event.clientX - left) / width) * plies));
  }

  return (
    <div class="graph">
      <svg role="img" aria-label={t("review.graph")} onPointerDown={pick} onPointerMove={pick}>
        {/* This part is stretched to fit. The dots lie outside it, and so stay round. */}
        <svg viewBox={`0 0 ${plies} 100`} preserveAspectRatio="none" aria-hidden="true">
          {line && <path class="for-black" d={`M${from} 0L${line}V0Z`} />}
          {line && <path class="for-white" d={`M${from} 100L${line}V100Z`} />}
          <path class="even" d={`M0 50H${plies}`} />
          <path class="exact-from" d={`M${exactFrom} 0V100`} />
          <path class="shown" d={`M${shown} 0V100`} />
        </svg>
        {turning.map((turn) => (
          <circle
            key={turn.ply}
            class="turning"
            r="4"
            cx={`${(100 * (turn.ply - 1)) / plies}%`}
            cy={`${100 - heightOf(turn, turn.score)}%`}
          />
        ))}
      </svg>
      <p aria-hidden="true">
        {exactFrom > from && (
          <small style={{ width: `${(100 * exactFrom) / plies}%` }}>
            {t(drafted > 0 ? "review.drafted" : "review.estimated")}
          </small>
        )}
        {exactFrom < plies && (
          <small style={{ width: `${100 - (100 * exactFrom) / plies}%` }}>{t("analysis.exact")}</small>
        )}
      </p>
    </div>
  );
}
