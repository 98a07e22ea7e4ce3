// What the server's engine says about games and positions.
import { useEffect, useState } from "preact/hooks";
import { START } from "../../board/rules";
import { connection, type Refusal, retryDelay } from "../../net/connection";
import type { EvaluationMessage, MoveScore, ReviewMessage, Turn } from "../../net/messages";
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
    const start = position ?? `${START} ${first === "black" ? "X" : "O"}`;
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

/** The deepest that has come for each position. */
const known = new Map<string, EvaluationMessage>();
connection.listen((message) => {
  if (message.type !== "evaluation") return;
  const earlier = known.get(message.position);
  if (!earlier || (!earlier.exact && message.depth >= earlier.depth)) known.set(message.position, message);
});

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
      // Ending a deepening also cancels what was asked just before.
      else if (!refusal && !known.has(position)) queue();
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

export interface Deepening {
  isRunning: boolean;
  /** The viewer has asked for it here, so the values are shown as they are. */
  wasAsked: boolean;
  problem: Refusal | null;
  toggle: () => void;
}

/** Makes `useEvaluation` give better and better values, while the viewer wants that or `byItself`. */
export function useDeepening(position: string | null, byItself: boolean): Deepening {
  const [state, setState] = useState<{
    position: string | null;
    runs: boolean;
    asked: boolean;
    problem?: Refusal;
  }>();
  const [, setLatest] = useState<EvaluationMessage>();
  const here = state?.position === position ? state : undefined;
  const isRunning = position !== null && !known.get(position)?.exact && (here?.runs ?? byItself);
  const wasAsked = here?.asked ?? false;
  useEffect(() => () => setState(undefined), [position]);
  useEffect(() => {
    if (!isRunning) return;
    let isOpen = true;
    const ask = async (): Promise<void> => {
      const refusal = await connection.attempt({ type: "evaluate", position, deepen: true });
      if (!isOpen || refusal?.code === "disconnected") return;
      isOpen = false;
      setState({ position, runs: false, asked: wasAsked, problem: refusal ?? undefined });
    };
    const stopListening = connection.listen((message) => {
      if (message.type === "evaluation") setLatest(message);
      else if (message.type === "welcome") ask();
    });
    if (connection.online) ask();
    return () => {
      stopListening();
      if (isOpen) connection.ask({ type: "cancel_evaluation" });
      isOpen = false;
    };
  }, [position, isRunning]);
  return {
    isRunning,
    wasAsked,
    problem: here?.problem ?? null,
    toggle: () => setState({ position, runs: !isRunning, asked: wasAsked || !isRunning }),
  };
}

/** The values where `turn` was played, made to agree with it: the review looked deeper. */
export function agreeingWith(turn: Turn, evaluation: EvaluationMessage): EvaluationMessage {
  if (evaluation.exact || turn.drawn) return evaluation;
  const ofBest = evaluation.values.find(({ square }) => square === turn.best)?.score;
  const values = evaluation.values.map(({ square, score }) => {
    const other = score === ofBest ? 0 : Math.max(evaluation.score - score, 1);
    return { square, score: Math.max(turn.score - (square === turn.square ? turn.lost : other), -64) };
  });
  const rank = ({ square, score }: MoveScore): number => 2 * score + Number(square === turn.best);
  return { ...evaluation, score: turn.score, values: values.sort((a, b) => rank(b) - rank(a)) };
}

/** The other way round: `turn` as the values judge it, once the viewer has asked for deeper ones. */
export function judgedBy({ score, values }: EvaluationMessage, turn: Turn): Turn {
  const played = values.find(({ square }) => square === turn.square);
  return played && values[0] ? { ...turn, best: values[0].square, score, lost: score - played.score } : turn;
}
