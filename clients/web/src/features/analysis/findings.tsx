import type { JSX } from "preact";
import { countDiscs, opponent, type Position } from "../../board/rules";
import { colorName } from "../../board/words";
import { asSentence, sentences, t } from "../../i18n/t";
import type { Turn } from "../../net/messages";
import { resultInBrief } from "../../shared/words";
import { Chip } from "../../ui/fields";
import { ProblemNote } from "../../ui/submission";
import type { ReviewedGame } from "./reviewed-game";
import type { Review } from "./use-review";

export function ReviewProgress({ review, plies }: { review: Review; plies: number }): JSX.Element {
  if (review.problem) return <ProblemNote problem={review.problem} />;
  return (
    <label class="field">
      {t("review.progress", { done: review.turns.length, count: plies })}
      <progress value={review.turns.length} max={plies} />
    </label>
  );
}

/** How the game ended and, if it was not played out, who stood better then. */
function ending({ result }: ReviewedGame, end: Position, last?: Turn): string {
  const how = result ? asSentence(resultInBrief(result, countDiscs(end.board))) : t("review.game_unfinished");
  if (!end.turn || !last) return how;
  const lead = last.score - last.lost;
  if (lead === 0) return sentences(how, t("review.was_even"));
  const color = colorName(lead > 0 ? last.color : opponent(last.color));
  return sentences(
    how,
    t(last.exact ? "review.was_ahead_by" : "review.was_ahead", { color, count: Math.abs(lead) }),
  );
}

interface FindingsProps {
  reviewed: ReviewedGame;
  turns: Turn[];
  isDraft: boolean;
  end: Position;
  onPick: (ply: number) => void;
}

/** What a review has found, or its draft. */
export function Findings({ reviewed, turns, isDraft, end, onPick }: FindingsProps): JSX.Element {
  const turning = turns.filter((turn) => turn.turning_point);
  return (
    <>
      <h2>
        {t("review.turning_points")} {isDraft && <small>{t("review.drafted")}</small>}
      </h2>
      <p class="muted">
        {sentences(ending(reviewed, end, turns.at(-1)), turning.length === 0 && t("review.no_turning_point"))}
      </p>
      <ul>
        {turning.map(({ ply, color, square, best, lost, decisive }) => (
          <li key={ply}>
            <button type="button" class="quiet" onClick={() => onPick(ply - 1)}>
              <small>{ply}</small> <Chip color={color} /> <span class="unseen">{colorName(color)}</span>{" "}
              {square} <span class="slip turning">−{lost}</span>{" "}
              <small class="best">{t("review.was_best", { square: best })}</small>
              {decisive && (
                <small class="decisive">{t("review.never_recovered", { color: colorName(color) })}</small>
              )}
            </button>
          </li>
        ))}
      </ul>
    </>
  );
}
