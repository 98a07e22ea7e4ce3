import type { ComponentChildren, JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, opponent, type Position, play, positionText } from "../../board/rules";
import { colorName, countsInWords, moveInWords, passInWords } from "../../board/words";
import { asSentence, sentences, t } from "../../i18n/t";
import type { Square } from "../../net/messages";
import { announce, showToast } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { playSound } from "../../ui/sound";
import { ProblemNote } from "../../ui/submission";
import { useEvaluation } from "./evaluation";
import { GameLayout } from "./layout";
import { StaticPlayer } from "./static-player";
import { afterTap } from "./tap";
import "./outlook.lazy.css";

interface PuzzleViewProps {
  start: Position;
  goal: "win" | "draw";
  /** The number of the first move. */
  number: number;
  title: string;
  /** What is said before the first move. */
  introduction: string;
  /** Called with the moves so far, of both sides. */
  onEvent: (event: "hint" | "slip" | "solved", moves: string) => void;
  onNext: () => void;
  /** What stands beside the board. */
  children: ComponentChildren;
}

/** The move that threw the result away, which ends an attempt. */
interface Slip {
  /** The index, in the attempt, of the position before that move. */
  index: number;
  square: Square;
}

const REPLY_MS = 600;

/** An endgame to play out against perfect defence. Remount it for another. */
export function PuzzleView(props: PuzzleViewProps): JSX.Element {
  const { start, goal, number, title: pageTitle, introduction, onEvent, onNext, children } = props;
  const [attempt, setAttempt] = useState<Position[]>([start]);
  const [slip, setSlip] = useState<Slip | null>(null);
  const [hintFor, setHintFor] = useState<Position | null>(null);
  const shown = attempt.at(-1) as Position;
  const { evaluation, problem } = useEvaluation(positionText(shown));
  const me = start.turn ?? "black";
  const moves = attempt
    .slice(1)
    .map(({ last }) => last?.square)
    .join("");
  const options = shown.turn === me && evaluation && !slip ? evaluation.values : [];
  const hint = hintFor === shown ? options[0]?.square : undefined;
  const isOver = slip !== null || !shown.turn;
  useTitle(pageTitle);
  useEffect(() => {
    if (isOver && !slip) onEvent("solved", moves);
  }, [isOver]);

  function advance(square: Square): void {
    if (!shown.turn) return;
    const next = play(shown.board, shown.turn, square);
    setAttempt([...attempt, next]);
    playSound("move");
    announce(sentences(next.last && moveInWords(next.last), next.passed && passInWords(next.passed, me)));
  }

  function onSelect(square: Square): void {
    const chosen = options.find((option) => option.square === square);
    if (!chosen) {
      if (square === shown.last?.square) return;
      if (slip) showToast(t("puzzle.attempt_over"));
      else if (shown.turn === opponent(me)) showToast(t("game.not_your_turn"));
      else if (afterTap(shown, square)) showToast(t("puzzle.still_solving"));
      return;
    }
    if (chosen.score < (goal === "win" ? 1 : 0)) {
      setSlip({ index: attempt.length - 1, square });
      onEvent("slip", moves + square);
    }
    advance(square);
  }

  function showHint(): void {
    if (options.length === 0) return;
    setHintFor(shown);
    onEvent("hint", moves);
  }

  function backTo(index: number): void {
    setAttempt(attempt.slice(0, index + 1));
    setSlip(null);
  }

  const reply = shown.turn === opponent(me) ? evaluation?.values[0]?.square : undefined;
  // A plain effect ends a frame late, when the reply may already have undone a step back.
  useLayoutEffect(() => {
    const timer = reply && setTimeout(() => advance(reply), REPLY_MS);
    return () => clearTimeout(timer || 0);
  }, [shown, reply]);

  function status(): [title: string, detail: string] {
    if (slip)
      return [
        t(`puzzle.missed.${goal}`),
        t("puzzle.slipped", { square: slip.square, number: number + slip.index }),
      ];
    if (isOver) return [t("puzzle.solved"), asSentence(countsInWords(countDiscs(shown.board)))];
    const detail = [
      attempt.length > 1 ? t("puzzle.right_so_far") : introduction,
      hint && t("puzzle.try", { square: hint }),
      !evaluation && t("puzzle.solving"),
    ];
    return [t(`puzzle.goal.${goal}`, { color: colorName(me) }), sentences(...detail)];
  }
  const [title, detail] = status();
  return (
    <GameLayout kind="puzzle">
      <h1 class="unseen">{pageTitle}</h1>
      <StaticPlayer position={shown} color={opponent(me)} place="top" name={t("puzzle.defence")} />
      <div class="board-area">
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={options.map(({ square }) => square)}
          mover={shown.turn === me && !slip ? me : null}
          intent={hint ? { square: hint, label: t("puzzle.square_hint") } : null}
          onSelect={onSelect}
        />
      </div>
      <StaticPlayer position={shown} color={me} place="bottom" name={t("puzzle.you")} />
      <section class="status" aria-label={t("game.status")}>
        <div class="outlook" aria-live="polite">
          <h2>{title}</h2>
          <p>{detail}</p>
          <ProblemNote problem={problem} />
        </div>
        <div class="buttons actions">
          {slip ? (
            <button type="button" class="primary" onClick={() => backTo(slip.index)}>
              {t("puzzle.back_to_slip")}
            </button>
          ) : (
            <button type="button" aria-disabled={options.length === 0} onClick={showHint}>
              {t("puzzle.hint")}
            </button>
          )}
          <button type="button" onClick={() => backTo(0)}>
            {t("button.start_again")}
          </button>
          <button type="button" class={isOver && !slip ? "primary" : undefined} onClick={onNext}>
            {isOver ? t("puzzle.next") : t("puzzle.skip")}
          </button>
        </div>
        {shown.passed && !slip && <p class="pass-note">{passInWords(shown.passed, me)}</p>}
      </section>
      <div class="side">{children}</div>
    </GameLayout>
  );
}
