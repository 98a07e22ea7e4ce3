import { useEffect, useState } from "preact/hooks";
import { standardStart } from "../../board/rules";
import { connection, type Refusal } from "../../net/connection";
import type { ReviewMessage } from "../../net/messages";
import type { ReviewedGame } from "./reviewed-game";

export interface Review extends Pick<ReviewMessage, "turns" | "draft" | "complete"> {
  /** Why the server refused or postponed the review. */
  problem: Refusal | null;
}

const progressOf = ({ turns, draft }: Pick<Review, "turns" | "draft">): number =>
  2 * turns.length + draft.length;

/** A game's review: a draft, and then last move first. It asks on mount only: remount for another game. */
export function useReview({ game, first, position, moves, opening_plies, result }: ReviewedGame): Review {
  const [review, setReview] = useState<Review>({ turns: [], draft: [], complete: false, problem: null });
  useEffect(() => {
    const start = position ?? standardStart(first);
    return connection.subscribe({
      request: () =>
        game
          ? { type: "review", game }
          : { type: "review", position: start, moves, opening_plies, winner: result?.winner },
      onMessage: (message) => {
        if (message.type !== "review" || message.moves !== moves || message.position !== start) return;
        // After a lost connection the server starts again, and what is on the page stays until it has caught up.
        setReview((shown) => ({
          ...(message.complete || progressOf(message) >= progressOf(shown) ? message : shown),
          problem: null,
        }));
      },
      onRefusal: (refusal) => setReview((earlier) => ({ ...earlier, problem: refusal })),
      leave: { type: "cancel_review" },
    });
  }, []);
  return review;
}
