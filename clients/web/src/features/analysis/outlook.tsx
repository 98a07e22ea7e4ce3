import type { ComponentChildren, JSX } from "preact";
import { useMemo } from "preact/hooks";
import { countDiscs, opponent, type Position } from "../../board/rules";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import type { EvaluationMessage, Turn } from "../../net/messages";
import type { Deepening } from "../../shared/game-view/evaluation";
import { preferences } from "./preferences";

type Standing = Pick<Turn, "score" | "exact"> | null;

function standingInWords({ turn, board }: Position, standing: Standing): string {
  if (!turn) return t("analysis.game_over", countDiscs(board));
  if (!standing) return t("analysis.to_move", { color: colorName(turn) });
  const { score, exact } = standing;
  if (score === 0) return t(exact ? "analysis.drawn" : "analysis.even");
  const color = colorName(score > 0 ? turn : opponent(turn));
  return t(exact ? "analysis.wins_by" : "analysis.leads_by", { color, count: Math.abs(score) });
}

interface OutlookProps {
  position: Position;
  standing: Standing;
  children: ComponentChildren;
}

/** Who stands better. A screen reader hears the first estimate and the exact value, but none between. */
export function Outlook({ position, standing, children }: OutlookProps): JSX.Element {
  const first = useMemo(() => standing?.score, [position, standing === null]);
  return (
    <div class="outlook" aria-live={standing?.exact || standing?.score === first ? "polite" : "off"}>
      <h2>
        {standingInWords(position, standing)}{" "}
        {standing && <small>{t(standing.exact ? "analysis.exact" : "analysis.estimate")}</small>}
      </h2>
      {children}
    </div>
  );
}

/** As many as fit in two lines on a phone. */
const SHOWN_MOVES = 12;

function lineOf({ line, values }: EvaluationMessage): string {
  const best = values[0]?.square ?? "";
  // Values that were made to agree with the review may name another best move than their own line does.
  if (line[0] !== best) return `${best} …`;
  return line.slice(0, SHOWN_MOVES).join(" ") + (line.length > SHOWN_MOVES ? " …" : "");
}

interface EngineLineProps {
  evaluation: EvaluationMessage | null;
  /** Null while the values cannot deepen. */
  deepening: Deepening | null;
}

/** The play that the engine expects, how far it has looked, and its switch. */
export function EngineLine({ evaluation, deepening }: EngineLineProps): JSX.Element {
  const { engine } = useStore(preferences);
  return (
    <div class="engine-line">
      <p>
        {evaluation && t("analysis.best_line", { moves: lineOf(evaluation) })}{" "}
        {evaluation && !evaluation.exact && (
          <>
            <small>{t("analysis.depth", { count: evaluation.depth })}</small>{" "}
            {deepening && !deepening.isRunning && (
              <button type="button" class="link" onClick={deepening.resume}>
                {t("analysis.deepen")}
              </button>
            )}
          </>
        )}
      </p>
      <label class="switch">
        <small>{t("analysis.engine")}</small>
        <input type="checkbox" checked={engine} onChange={() => preferences.patch({ engine: !engine })} />
      </label>
    </div>
  );
}
