import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../../i18n/t";
import type { EvaluationMessage } from "../../net/messages";
import { DOUBLE_TAP_MS } from "../../ui/tap-shield";
import type { Deepening } from "./engine";

/** As many as fit in two lines on a phone. */
const SHOWN_MOVES = 12;

function lineOf({ line, values }: EvaluationMessage): string {
  const best = values[0]?.square ?? "";
  // Values that were made to agree with the review may name another best move than their own line does.
  if (line[0] !== best) return `${best} …`;
  return line.slice(0, SHOWN_MOVES).join(" ") + (line.length > SHOWN_MOVES ? " …" : "");
}

interface BestLineProps {
  evaluation: EvaluationMessage | null;
  deepening: Deepening;
}

/** The play that the engine expects, and the button that makes it look further. */
export function BestLine({ evaluation, deepening }: BestLineProps): JSX.Element {
  const lastTap = useRef(-Infinity);
  function toggle({ timeStamp }: MouseEvent): void {
    if (timeStamp - lastTap.current < DOUBLE_TAP_MS) return;
    lastTap.current = timeStamp;
    deepening.toggle();
  }
  return (
    <div class="card best-line">
      <p>{t("review.best_line", { moves: evaluation ? lineOf(evaluation) : "–" })}</p>
      <div>
        {evaluation && !evaluation.exact && (
          <>
            <small>{t("review.depth", { count: evaluation.depth })}</small>
            <button type="button" onClick={toggle}>
              {t(deepening.isRunning ? "review.stop_deepening" : "review.deepen")}
            </button>
          </>
        )}
      </div>
    </div>
  );
}
