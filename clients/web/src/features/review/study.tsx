import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { focusPage } from "../../ui/page";
import { useReview } from "./engine";
import { PuzzleView } from "./puzzle-view";
import { ReviewView } from "./review-view";
import { puzzlesOf, type ReviewedGame } from "./reviewed-game";

/** One game's review, and the puzzles that come of it. */
export function Study({ reviewed, onLeave }: { reviewed: ReviewedGame; onLeave: () => void }): JSX.Element {
  const review = useReview(reviewed);
  // The puzzle shown, counted from 1. At 0, and past the last, the review is shown.
  const [number, setNumber] = useState(0);
  const puzzles = puzzlesOf(reviewed, review.turns);
  const turn = puzzles[number - 1];
  useEffect(() => {
    scrollTo(0, 0);
    focusPage();
  }, [number]);

  if (!turn)
    return <ReviewView reviewed={reviewed} review={review} onRetry={() => setNumber(1)} onLeave={onLeave} />;
  return (
    <PuzzleView
      key={number}
      reviewed={reviewed}
      turn={turn}
      label={`Puzzle ${number} of ${puzzles.length}`}
      onNext={() => setNumber(number + 1)}
      onLeave={() => setNumber(0)}
    />
  );
}
