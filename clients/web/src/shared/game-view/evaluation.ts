// The values that the server's engine gives to a position's moves.
import { useEffect, useState } from "preact/hooks";
import { connection, type Refusal, retryDelay } from "../../net/connection";
import type { EvaluationMessage } from "../../net/messages";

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
  /** Not once the server has ended it, which it does after some minutes. */
  isRunning: boolean;
  problem: Refusal | null;
  resume: () => void;
}

/** A position that is only stepped past is not worth it. */
const LOOK_MS = 400;

/** Makes `useEvaluation` give better and better values, while the page is in sight. */
export function useDeepening(position: string | null): Deepening {
  const [ended, setEnded] = useState<{ position: string; problem: Refusal | null }>();
  const [isHidden, setHidden] = useState(document.hidden);
  const [, setLatest] = useState<EvaluationMessage>();
  const here = ended?.position === position ? ended : undefined;
  const isRunning = position !== null && !known.get(position)?.exact && !here;
  useEffect(() => {
    const onChange = (): void => setHidden(document.hidden);
    document.addEventListener("visibilitychange", onChange);
    return () => document.removeEventListener("visibilitychange", onChange);
  }, []);
  useEffect(() => () => setEnded(undefined), [position, isHidden]);
  useEffect(() => {
    if (!isRunning || isHidden) return;
    let isWanted = true;
    let isOpen = false;
    const ask = async (): Promise<void> => {
      if (isOpen || !connection.online) return;
      isOpen = true;
      const problem = await connection.attempt({ type: "evaluate", position, deepen: true });
      isOpen = false;
      if (isWanted && problem?.code !== "disconnected") setEnded({ position, problem });
    };
    const stopListening = connection.listen((message) => {
      if (message.type === "evaluation") setLatest(message);
      else if (message.type === "welcome") setTimeout(() => isWanted && ask());
    });
    const timer = setTimeout(ask, LOOK_MS);
    return () => {
      isWanted = false;
      clearTimeout(timer);
      stopListening();
      if (isOpen) connection.ask({ type: "cancel_evaluation" });
    };
  }, [position, isRunning, isHidden]);
  return { isRunning, problem: here?.problem ?? null, resume: () => setEnded(undefined) };
}
