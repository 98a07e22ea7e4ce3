// What the server's engine says about games and positions.
import { useEffect, useState } from "preact/hooks";
import { START } from "../../board/rules";
import { connection, type Refusal, retryDelay } from "../../net/connection";
import type { EvaluationMessage, ReviewMessage, Turn } from "../../net/messages";
import type { ReviewedGame } from "./reviewed-game";

export interface Review extends Pick<ReviewMessage, "turns" | "complete"> {
  /** Why the server refused or postponed the review. */
  problem: Refusal | null;
}

/** A game's review, which arrives last move first. It asks on mount only: remount for another game. */
export function useReview({ game, first, position, moves, opening_plies, result }: ReviewedGame): Review {
  const [review, setReview] = useState<Review>({ turns: [], complete: false, problem: null });
  useEffect(() => {
    const start = position ?? `${START} ${first === "black" ? "X" : "O"}`;
    return connection.subscribe({
      request: () =>
        game
          ? { type: "review", game }
          : { type: "review", position: start, moves, opening_plies, winner: result?.winner },
      onMessage: (message) => {
        if (message.type === "review" && message.moves === moves && message.position === start)
          setReview({ ...message, problem: null });
      },
      onRefusal: (refusal) => setReview((earlier) => ({ ...earlier, problem: refusal })),
    });
  }, []);
  return review;
}

const known = new Map<string, EvaluationMessage>();
connection.listen((message) => message.type === "evaluation" && known.set(message.position, message));

/** One request is under way at a time, so positions that were only stepped past are never asked for. */
let lastRequest: Promise<unknown> = Promise.resolve();

interface Values {
  evaluation: EvaluationMessage | null;
  problem: Refusal | null;
}

export function useEvaluation(position: string | null): Values {
  const [outcome, setOutcome] = useState<{ position: string; problem: Refusal | null } | null>(null);
  useEffect(() => {
    if (!position) return;
    let wanted = true;
    const attempt = async (): Promise<void> => {
      if (!wanted) return;
      const reply = known.has(position) ? null : await connection.ask({ type: "evaluate", position });
      const refusal = reply?.type === "error" ? reply : null;
      if (wanted) setOutcome({ position, problem: refusal });
      if (refusal?.code === "disconnected" || refusal?.retry_after_ms) setTimeout(queue, retryDelay(refusal));
    };
    const queue = (): void => {
      lastRequest = lastRequest.then(attempt);
    };
    queue();
    return () => {
      wanted = false;
    };
  }, [position]);
  return {
    evaluation: (position && known.get(position)) || null,
    problem: outcome?.position === position ? outcome.problem : null,
  };
}

/** The values where `turn` was played, made to agree with it: the review looked deeper. */
export function agreeingWith(turn: Turn, evaluation: EvaluationMessage): EvaluationMessage {
  if (turn.exact || turn.drawn) return evaluation;
  const values = evaluation.values.map(({ square, score }) => {
    const lost = square === turn.square ? turn.lost : Math.max(evaluation.score - score, 1);
    return { square, score: Math.max(turn.score - (square === turn.best ? 0 : lost), -64) };
  });
  return { ...evaluation, score: turn.score, values: values.sort((a, b) => b.score - a.score) };
}
