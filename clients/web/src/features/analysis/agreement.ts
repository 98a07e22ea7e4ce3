// A review and the values of a position are searches of different depths, but the page must name one best move.
import type { EvaluationMessage, MoveScore, Turn } from "../../net/messages";

/** Where a review is not exact it looks 20 moves ahead, but it leaves fewer lines out than the values' search does. */
const REVIEW_DEPTH = 26;

/** The values where `turn` was played, made to agree with it: the review looked deeper. */
function agreeingWith(turn: Turn, evaluation: EvaluationMessage): EvaluationMessage {
  if (evaluation.exact || turn.drawn) return evaluation;
  const ofBest = evaluation.values.find(({ square }) => square === turn.best)?.score;
  const values = evaluation.values.map(({ square, score }) => {
    const other = score === ofBest ? 0 : Math.max(evaluation.score - score, 1);
    return { square, score: Math.max(turn.score - (square === turn.square ? turn.lost : other), -64) };
  });
  const rank = ({ square, score }: MoveScore): number => 2 * score + Number(square === turn.best);
  return { ...evaluation, score: turn.score, values: values.sort((a, b) => rank(b) - rank(a)) };
}

/** The other way round: `turn` as the values judge it, once they are the deeper. */
function judgedBy({ score, values }: EvaluationMessage, turn: Turn): Turn {
  const played = values.find(({ square }) => square === turn.square);
  return played && values[0] ? { ...turn, best: values[0].square, score, lost: score - played.score } : turn;
}

export function reconciled(
  found: EvaluationMessage | null,
  turn: Turn | undefined,
  isDraft: boolean,
): [EvaluationMessage | null, Turn | undefined] {
  if (!found || !turn) return [found, turn];
  const isDeeper = !turn.exact && (isDraft || found.exact || found.depth > REVIEW_DEPTH);
  return isDeeper ? [found, judgedBy(found, turn)] : [agreeingWith(turn, found), turn];
}
