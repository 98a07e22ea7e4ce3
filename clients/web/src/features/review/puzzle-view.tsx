import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, opponent, type Position, play, positionText, replay } from "../../board/rules";
import { colorName, countsInWords, moveInWords, passInWords } from "../../board/words";
import type { Square, Turn } from "../../net/messages";
import { GameLayout } from "../../shared/game-view/layout";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { announce } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { playSound } from "../../ui/sound";
import { useEvaluation } from "./engine";
import type { ReviewedGame } from "./reviewed-game";

interface PuzzleViewProps {
  reviewed: ReviewedGame;
  /** The mistake. */
  turn: Turn;
  /** Such as "Puzzle 1 of 2". */
  label: string;
  onNext: () => void;
  onLeave: () => void;
}

/** The first move of an attempt that threw the result away. */
interface Slip {
  /** The index, in the attempt, of the position before that move. */
  index: number;
  square: Square;
}

const REPLY_MS = 600;

/** An endgame to play out against perfect defence, from the position before a mistake. */
export function PuzzleView({ reviewed, turn, label, onNext, onLeave }: PuzzleViewProps): JSX.Element {
  const start = useMemo(() => replay(reviewed, reviewed.moves)[turn.ply - 1] as Position, [reviewed, turn]);
  const [attempt, setAttempt] = useState<Position[]>([start]);
  const [slip, setSlip] = useState<Slip | null>(null);
  const [hintFor, setHintFor] = useState<Position | null>(null);
  const shown = attempt.at(-1) as Position;
  const { evaluation, problem } = useEvaluation(positionText(shown));
  const me = turn.color;
  const goal = turn.score > 0 ? "win" : "draw";
  const options = shown.turn === me && evaluation ? evaluation.values : [];
  const hint = hintFor === shown ? options[0]?.square : undefined;
  useTitle("Retry your mistakes");

  function advance(square: Square): void {
    if (!shown.turn) return;
    const next = play(shown.board, shown.turn, square);
    setAttempt([...attempt, next]);
    playSound("move");
    announce(
      [next.last && moveInWords(next.last), next.passed && passInWords(next.passed, me)]
        .filter(Boolean)
        .join(" "),
    );
  }

  function onSelect(square: Square): void {
    const chosen = options.find((option) => option.square === square);
    if (!chosen) return;
    if (!slip && Math.sign(chosen.score) < Math.sign(turn.score))
      setSlip({ index: attempt.length - 1, square });
    advance(square);
  }

  function backTo(index: number): void {
    setAttempt(attempt.slice(0, index + 1));
    setSlip(null);
  }

  const reply = shown.turn === opponent(me) ? evaluation?.values[0]?.square : undefined;
  useEffect(() => {
    const timer = reply && setTimeout(() => advance(reply), REPLY_MS);
    return () => clearTimeout(timer || 0);
  }, [shown, reply]);

  const ending = slip ? `No ${goal} this time` : "Solved!";
  const slipNote = slip && ` It slipped with ${slip.square}, at move ${turn.ply + slip.index}.`;
  return (
    <GameLayout kind="puzzle">
      <h1 class="unseen">Retry your mistakes</h1>
      <StaticPlayer position={shown} color={opponent(me)} place="top" name="Perfect defence" />
      <div class="board-area">
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={options.map(({ square }) => square)}
          mover={shown.turn === me ? me : null}
          intent={hint ? { square: hint, label: "hint" } : null}
          onSelect={onSelect}
        />
      </div>
      <StaticPlayer position={shown} color={me} place="bottom" name="You" />
      <section class="status" aria-label="Status">
        <div class="outlook" aria-live="polite">
          <h2>{shown.turn ? `${colorName(me)} to play and ${goal}` : ending}</h2>
          <p>
            {shown.turn
              ? `${label}. In the game, ${turn.square} threw the ${goal} away.`
              : `${countsInWords(countDiscs(shown.board))}.${slipNote ?? ""}`}
            {hint && ` Try ${hint}.`}
            {shown.turn && !evaluation && " Solving…"}
          </p>
          {problem && <p class="problem">{problem}</p>}
        </div>
        {shown.passed && <p class="pass-note">{passInWords(shown.passed, me)}</p>}
        <div class="buttons">
          {slip && !shown.turn ? (
            <button type="button" class="primary" onClick={() => backTo(slip.index)}>
              Back to the slip
            </button>
          ) : (
            <button type="button" aria-disabled={options.length === 0} onClick={() => setHintFor(shown)}>
              Hint
            </button>
          )}
          <button type="button" onClick={() => backTo(0)}>
            Start again
          </button>
          <button type="button" class={shown.turn || slip ? undefined : "primary"} onClick={onNext}>
            {shown.turn ? "Skip" : "Next"}
          </button>
        </div>
      </section>
      <div class="side">
        <section class="card game-info" aria-label="About this puzzle">
          <p class="origin">
            Move {turn.ply} of <bdi>{reviewed.names.black ?? "Black"}</bdi> against{" "}
            <bdi>{reviewed.names.white ?? "White"}</bdi>
          </p>
          <div class="links">
            <button type="button" class="link" onClick={onLeave}>
              See this game’s review
            </button>
          </div>
        </section>
      </div>
    </GameLayout>
  );
}
