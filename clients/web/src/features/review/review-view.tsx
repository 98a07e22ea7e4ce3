import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { Board } from "../../board/board";
import {
  countDiscs,
  legalMoves,
  opponent,
  type Position,
  play,
  positionText,
  replay,
} from "../../board/rules";
import { colorName, countsInWords, moveInWords } from "../../board/words";
import { counted } from "../../lib/text";
import type { Color, EvaluationMessage, Square, Turn } from "../../net/messages";
import { type History, useHistory, useHistoryKeys } from "../../shared/game-view/history";
import { GameLayout } from "../../shared/game-view/layout";
import { MoveList } from "../../shared/game-view/move-list";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { PlayFromHere } from "../../shared/new-game/play-from-here";
import { Chip } from "../../ui/fields";
import { announce } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { type Review, useEvaluation } from "./engine";
import { Graph } from "./graph";
import { puzzlesOf, type ReviewedGame } from "./reviewed-game";

interface ReviewViewProps {
  reviewed: ReviewedGame;
  review: Review;
  onRetry: () => void;
  onLeave: () => void;
}

function outlook({ turn, board }: Position, evaluation: EvaluationMessage | null): string {
  if (!turn) return `Game over: ${countsInWords(countDiscs(board))}`;
  if (!evaluation) return `${colorName(turn)} to move`;
  const { score, exact } = evaluation;
  if (score === 0) return exact ? "A draw with best play" : "About even";
  const leader = colorName(score > 0 ? turn : opponent(turn));
  return `${leader} ${exact ? "wins by" : "leads by about"} ${Math.abs(score)}`;
}

function verdictOn({ color, square, best, lost, score }: Turn): string {
  const move = `${colorName(color)} played ${square}`;
  if (lost === 0) return `${move}, the best move.`;
  const outcome = score === 0 ? "an even game" : `${Math.abs(score)} ${score > 0 ? "ahead" : "behind"}`;
  return `${move} and lost ${counted(lost, "disc")}. Best was ${best}: ${outcome}.`;
}

/** The review board: every move's value, and any move to try. */
export function ReviewView({ reviewed, review, onRetry, onLeave }: ReviewViewProps): JSX.Element {
  const positions = useMemo(() => replay(reviewed, reviewed.moves), [reviewed]);
  const game = useHistory(positions);
  // The positions after moves that the viewer tried, branching from the game's position.
  const [variation, setVariation] = useState<Position[]>([]);
  const shown = variation.at(-1) ?? (positions[game.ply] as Position);
  const { evaluation, problem } = useEvaluation(positionText(shown));
  const plies = positions.length - 1;
  const played = variation.length > 0 ? undefined : positions[game.ply + 1]?.last?.square;
  const next = played && review.turns.find((turn) => turn.ply === game.ply + 1);
  const bottom = reviewed.me ?? reviewed.first;
  const verdict = useRef<HTMLDivElement>(null);
  useTitle("Review");

  function goTo(ply: number): void {
    setVariation([]);
    game.show(ply);
  }
  /** On a phone the findings are below the board, so this scrolls back up to the board and the verdict. */
  function goToFinding(ply: number): void {
    goTo(ply);
    verdict.current?.scrollIntoView({ block: "end" });
  }
  const history: History = {
    ...game,
    show: (ply) =>
      variation.length > 0 && ply === game.ply - 1 ? setVariation(variation.slice(0, -1)) : goTo(ply),
  };
  useHistoryKeys(history);

  const hints = shown.turn ? legalMoves(shown.board, shown.turn) : [];
  function onSelect(square: Square): void {
    if (square === played) goTo(game.ply + 1);
    if (square === played || !shown.turn || !hints.includes(square)) return;
    const tried = play(shown.board, shown.turn, square);
    setVariation([...variation, tried]);
    if (tried.last) announce(moveInWords(tried.last));
  }

  function player(color: Color, place: "top" | "bottom"): JSX.Element {
    const own = review.turns.filter((turn) => turn.color === color);
    const average = own.reduce((sum, { lost }) => sum + lost, 0) / own.length;
    const note = review.complete && own.length > 0 ? `lost ${average.toFixed(1)} a move` : undefined;
    return (
      <StaticPlayer position={shown} color={color} place={place} name={reviewed.names[color]} note={note} />
    );
  }

  return (
    <GameLayout kind="review">
      <h1 class="unseen">Review</h1>
      {player(opponent(bottom), "top")}
      <div class="board-area">
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={hints}
          mover={shown.turn}
          values={evaluation?.values}
          played={played}
          onSelect={onSelect}
        />
      </div>
      {player(bottom, "bottom")}
      <section class="status" aria-label="Status">
        {plies > 0 && <Graph turns={review.turns} plies={plies} shown={game.ply} onPick={goTo} />}
        <div ref={verdict} class="outlook" aria-live="polite">
          <h2>
            {outlook(shown, evaluation)}{" "}
            {evaluation && <small>{evaluation.exact ? "exact" : "estimate"}</small>}
          </h2>
          {problem && <p class="problem">{problem}</p>}
          {variation.length > 0 ? (
            <p>
              Trying {variation.map(({ last }) => last?.square).join(" ")}.{" "}
              <button type="button" class="link" onClick={() => goTo(game.ply)}>
                Return to the game’s moves
              </button>
            </p>
          ) : (
            <p>
              {next ? verdictOn(next) : "Step back or tap the graph, then tap a square to try that move."}
            </p>
          )}
        </div>
      </section>
      <MoveList positions={positions} first={reviewed.first} history={history} turns={review.turns} />
      <div class="side">
        <section class="card findings" aria-label="Turning points">
          <Findings
            reviewed={reviewed}
            review={review}
            plies={plies}
            onPick={goToFinding}
            onRetry={onRetry}
          />
          <div class="buttons">
            <PlayFromHere position={shown} />
            <button type="button" onClick={onLeave}>
              Close the review
            </button>
          </div>
        </section>
      </div>
    </GameLayout>
  );
}

interface FindingsProps extends Pick<ReviewViewProps, "reviewed" | "review" | "onRetry"> {
  plies: number;
  onPick: (ply: number) => void;
}

function Findings({ reviewed, review, plies, onPick, onRetry }: FindingsProps): JSX.Element {
  if (!review.complete) return <ReviewProgress review={review} plies={plies} />;
  const turning = review.turns.filter((turn) => turn.turning_point);
  const puzzles = puzzlesOf(reviewed, review.turns).length;
  return (
    <>
      <h2>Turning points</h2>
      {turning.length === 0 && <p class="muted">No move turned this game.</p>}
      <ul>
        {turning.map(({ ply, color, square, best, lost }) => (
          <li key={ply}>
            <button type="button" class="quiet" onClick={() => onPick(ply - 1)}>
              <small>{ply}</small> <Chip color={color} /> <span class="unseen">{colorName(color)}</span>{" "}
              {square} <span class="slip turning">−{lost}</span> <small>{best} was best</small>
            </button>
          </li>
        ))}
      </ul>
      {puzzles > 0 && (
        <button type="button" class="primary" onClick={onRetry}>
          Retry {reviewed.me ? "your" : "the"} mistakes
        </button>
      )}
    </>
  );
}

export function ReviewProgress({ review, plies }: { review: Review; plies: number }): JSX.Element {
  if (review.problem) return <p class="problem">{review.problem}</p>;
  return (
    <label class="field">
      Reviewing: {review.turns.length} of {plies} moves
      <progress value={review.turns.length} max={plies} />
    </label>
  );
}
