import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { focusPage } from "../../ui/page";
import { useReview } from "./engine";
import { PuzzleView } from "./puzzle-view";
import { ReviewView } from "./review-view";
import { puzzlesOf, type Subject } from "./reviewed-game";

/** One game's review, and the puzzles that come of it. */
export function Study({ subject, onLeave }: { subject: Subject; onLeave: () => void }): JSX.Element {
  const review = useReview(subject);
  // From 1; the review shows before the first and after the last.
  const [number, setNumber] = useState(0);
  const puzzles = puzzlesOf(subject, review.turns);
  const turn = puzzles[number - 1];
  useEffect(() => {
    scrollTo(0, 0);
    focusPage();
  }, [number]);

  if (!turn)
    return <ReviewView subject={subject} review={review} onRetry={() => setNumber(1)} onLeave={onLeave} />;
  return (
    <PuzzleView
      key={number}
      subject={subject}
      turn={turn}
      label={`Puzzle ${number} of ${puzzles.length}`}
      onNext={() => setNumber(number + 1)}
      onLeave={() => setNumber(0)}
    />
  );
}
