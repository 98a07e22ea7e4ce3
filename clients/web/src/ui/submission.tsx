import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../i18n/t";
import { gamePath } from "../lib/paths";
import { connection } from "../net/connection";
import { explain, type Problem } from "../net/problems";

/** Says why something failed, with a link to the game if one is in the way. */
export function ProblemNote({ problem }: { problem: Problem | null }): JSX.Element | null {
  const text = problem && explain(problem);
  if (!text) return null;
  const game = problem.reason === "engine_help" && gamePath(`${problem.args?.game}`);
  const [label, href] = problem.link ?? [() => t("problem.go_to_game"), game];
  return (
    <p class="problem" role="alert">
      {text} {href && <a href={href}>{label()}</a>}
    </p>
  );
}

type Action = () => Promise<Problem | null>;

interface Submission {
  onSubmit: (event: Event) => void;
  /** For the form's other buttons. */
  run: (action: Action) => void;
  /** Shows why the last attempt failed. */
  problem: JSX.Element;
}

/** Runs a form's `action` one at a time, so that a slow answer does not lead to two games. */
export function useSubmission(action: Action): Submission {
  const [attempt] = useState({ running: false });
  const [problem, setProblem] = useState<Problem | null>(null);

  useEffect(() => {
    if (problem?.reason !== "disconnected") return;
    const words = (): string => t("problem.not_confirmed");
    return connection.listen(({ type }) => type === "welcome" && setProblem({ words }));
  }, [problem]);

  async function run(chosen: Action): Promise<void> {
    if (attempt.running) return;
    attempt.running = true;
    setProblem(null);
    setProblem(await chosen());
    attempt.running = false;
  }

  function onSubmit(event: Event): void {
    event.preventDefault();
    run(action);
  }
  return { onSubmit, run, problem: <ProblemNote problem={problem} /> };
}
