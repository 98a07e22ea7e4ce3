import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, opponent, type Position, play, positionText, replay } from "../../board/rules";
import { colorName, countsInWords, moveInWords, passInWords } from "../../board/words";
import { asSentence, rich, sentences, t } from "../../i18n/t";
import type { Square, Turn } from "../../net/messages";
import { GameLayout } from "../../shared/game-view/layout";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { afterTap } from "../../shared/game-view/tap";
import { announce, showToast } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { playSound } from "../../ui/sound";
import { ProblemNote } from "../../ui/submission";
import { useEvaluation } from "./engine";
import type { ReviewedGame } from "./reviewed-game";
import { isSolved, noteSolved } from "./solved";

interface PuzzleViewProps {
  reviewed: ReviewedGame;
  /** The mistake. */
  turn: Turn;
  /** Such as "Puzzle 1 of 2." */
  label?: string;
  onNext: () => void;
  /** The address of the game's review. */
  review: string;
}

/** The move that threw the result away, which ends an attempt. */
interface Slip {
  /** The index, in the attempt, of the position before that move. */
  index: number;
  square: Square;
}

const REPLY_MS = 600;

/** An endgame to play out against perfect defence, from the position before a mistake. */
export function PuzzleView({ reviewed, turn, label, onNext, review }: PuzzleViewProps): JSX.Element {
  const start = useMemo(
    () => replay(reviewed, reviewed.moves)[turn.ply - 1] as Position,
    [reviewed.moves, turn.ply],
  );
  const [attempt, setAttempt] = useState<Position[]>([start]);
  const [slip, setSlip] = useState<Slip | null>(null);
  const [hintFor, setHintFor] = useState<Position | null>(null);
  const shown = attempt.at(-1) as Position;
  const { evaluation, problem } = useEvaluation(positionText(shown));
  const me = turn.color;
  const goal = turn.score > 0 ? "win" : "draw";
  const options = shown.turn === me && evaluation && !slip ? evaluation.values : [];
  const hint = hintFor === shown ? options[0]?.square : undefined;
  const isOver = slip !== null || !shown.turn;
  const wasSolved = useMemo(() => isSolved(reviewed, turn), [turn.ply]);
  useTitle(t("game.retry"));
  useEffect(() => {
    if (isOver && !slip) noteSolved(reviewed, turn);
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
      if (slip) showToast(t("review.attempt_over"));
      else if (shown.turn === opponent(me)) showToast(t("game.not_your_turn"));
      else if (afterTap(shown, square)) showToast(t("review.still_solving"));
      return;
    }
    if (Math.sign(chosen.score) < Math.sign(turn.score)) setSlip({ index: attempt.length - 1, square });
    advance(square);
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
        t(`review.missed.${goal}`),
        t("review.slipped", { square: slip.square, number: turn.ply + slip.index }),
      ];
    if (isOver) return [t("review.solved"), asSentence(countsInWords(countDiscs(shown.board)))];
    const detail = [
      label,
      attempt.length > 1 ? t("review.right_so_far") : t(`review.thrown.${goal}`, { square: turn.square }),
      wasSolved && t("review.solved_before"),
      hint && t("review.try", { square: hint }),
      !evaluation && t("review.solving"),
    ];
    return [t(`review.goal.${goal}`, { color: colorName(me) }), sentences(...detail)];
  }
  const [title, detail] = status();
  return (
    <GameLayout kind="puzzle">
      <h1 class="unseen">{t("game.retry")}</h1>
      <StaticPlayer position={shown} color={opponent(me)} place="top" name={t("review.defence")} />
      <div class="board-area">
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={options.map(({ square }) => square)}
          mover={shown.turn === me && !slip ? me : null}
          intent={hint ? { square: hint, label: t("review.square_hint") } : null}
          onSelect={onSelect}
        />
      </div>
      <StaticPlayer position={shown} color={me} place="bottom" name={t("review.you")} />
      <section class="status" aria-label={t("game.status")}>
        <div class="outlook" aria-live="polite">
          <h2>{title}</h2>
          <p>{detail}</p>
          <ProblemNote problem={problem} />
        </div>
        <div class="buttons actions">
          {slip ? (
            <button type="button" class="primary" onClick={() => backTo(slip.index)}>
              {t("review.back_to_slip")}
            </button>
          ) : (
            <button type="button" aria-disabled={options.length === 0} onClick={() => setHintFor(shown)}>
              {t("review.hint")}
            </button>
          )}
          <button type="button" onClick={() => backTo(0)}>
            {t("button.start_again")}
          </button>
          <button type="button" class={isOver && !slip ? "primary" : undefined} onClick={onNext}>
            {isOver ? t("review.next") : t("review.skip")}
          </button>
        </div>
        {shown.passed && !slip && <p class="pass-note">{passInWords(shown.passed, me)}</p>}
      </section>
      <div class="side">
        <section class="card game-info" aria-label={t("review.about_puzzle")}>
          <p class="origin">
            {rich("review.origin", {
              number: turn.ply,
              black: <bdi>{reviewed.names.black ?? colorName("black")}</bdi>,
              white: <bdi>{reviewed.names.white ?? colorName("white")}</bdi>,
            })}
          </p>
          <div class="links">
            <a href={review}>{t("review.see_review")}</a>
          </div>
        </section>
      </div>
    </GameLayout>
  );
}
