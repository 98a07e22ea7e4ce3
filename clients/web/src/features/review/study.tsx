import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../../i18n/t";
import { navigate, useParam, withParams } from "../../lib/router";
import type { Turn } from "../../net/messages";
import { focusPage } from "../../ui/page";
import { useReview } from "./engine";
import { PuzzleView } from "./puzzle-view";
import { ReviewView } from "./review-view";
import { puzzlesOf, type ReviewedGame } from "./reviewed-game";
import { isSolved } from "./solved";

/** One game's review, and the puzzles that come of it. `closed` is the address of the game without either. */
export function Study({ reviewed, closed }: { reviewed: ReviewedGame; closed: string }): JSX.Element {
  const review = useReview(reviewed);
  const puzzles = puzzlesOf(reviewed, review) ?? [];
  const chosen = useParam("puzzle");
  const index = puzzles.findIndex(({ ply }) => `${ply}` === chosen);
  const turn = puzzles[index];
  const addressOf = (puzzle?: Turn): string => withParams({ puzzle: puzzle?.ply ?? null });
  useEffect(focusPage, [turn?.ply]);

  if (!turn) {
    const first = puzzles.find((puzzle) => !isSolved(reviewed, puzzle)) ?? puzzles[0];
    return (
      <ReviewView reviewed={reviewed} review={review} retry={first && addressOf(first)} closed={closed} />
    );
  }
  return (
    <PuzzleView
      key={turn.ply}
      reviewed={reviewed}
      turn={turn}
      label={t("review.puzzle_number", { number: index + 1, total: puzzles.length })}
      onNext={() => navigate(addressOf(puzzles[index + 1]), { replace: true })}
      review={addressOf()}
    />
  );
}
