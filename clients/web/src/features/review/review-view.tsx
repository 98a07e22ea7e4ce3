import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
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
import { setParams, useParam } from "../../lib/router";
import { counted } from "../../lib/text";
import type { Color, EvaluationMessage, Square, Turn } from "../../net/messages";
import { type History, useHistory, useHistoryKeys } from "../../shared/game-view/history";
import { GameLayout } from "../../shared/game-view/layout";
import { MoveList } from "../../shared/game-view/move-list";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { afterTap } from "../../shared/game-view/tap";
import { PlayFromHere } from "../../shared/new-game/play-from-here";
import { announce } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { agreeingWith, type Review, useEvaluation } from "./engine";
import { Findings, ReviewProgress } from "./findings";
import { Graph } from "./graph";
import type { ReviewedGame } from "./reviewed-game";

interface ReviewViewProps {
  reviewed: ReviewedGame;
  review: Review;
  /** The addresses of its puzzles, if it has any, and of the game without the review. */
  retry?: string;
  closed: string;
}

function outlook({ turn, board }: Position, evaluation: EvaluationMessage | null): string {
  if (!turn) return `Game over: ${countsInWords(countDiscs(board))}`;
  if (!evaluation) return `${colorName(turn)} to move`;
  const { score, exact } = evaluation;
  if (score === 0) return exact ? "A draw with best play" : "About even";
  const leader = colorName(score > 0 ? turn : opponent(turn));
  return `${leader} ${exact ? "can win by" : "leads by about"} ${Math.abs(score)}`;
}

function verdictOn({ color, square, best, lost, score, drawn }: Turn): string {
  if (drawn) return `${square} was drawn by lot, as part of the opening.`;
  const move = `${colorName(color)} played ${square}`;
  if (lost === 0) return `${move}, the best move.`;
  const outcome = score === 0 ? "an even game" : `${Math.abs(score)} ${score > 0 ? "ahead" : "behind"}`;
  return `${move} and lost ${counted(lost, "disc")}. Best was ${best}: ${outcome}.`;
}

/** The positions after those moves, as far as they are legal. */
function tried(from: Position, moves: string): Position[] {
  const line = [from];
  for (const square of moves.match(/[a-h][1-8]/g) ?? []) {
    const { board, turn } = line.at(-1) as Position;
    if (!turn || !legalMoves(board, turn).includes(square)) break;
    line.push(play(board, turn, square));
  }
  return line.slice(1);
}

/** The review board: every move's value, and any move to try. */
export function ReviewView({ reviewed, review, retry, closed }: ReviewViewProps): JSX.Element {
  const positions = useMemo(() => replay(reviewed, reviewed.moves), [reviewed]);
  const game = useHistory(positions);
  const variation = tried(positions[game.ply] as Position, useParam("try") ?? "");
  const squares = variation.map(({ last }) => last?.square);
  const shown = variation.at(-1) ?? (positions[game.ply] as Position);
  const plies = positions.length - 1;
  const played = variation.length > 0 ? undefined : positions[game.ply + 1]?.last?.square;
  const next = played ? review.turns.find((turn) => turn.ply === game.ply + 1) : undefined;
  const { evaluation: quick, problem } = useEvaluation(positionText(shown));
  const evaluation = quick && next ? agreeingWith(next, quick) : quick;
  const bottom = reviewed.me ?? reviewed.first;
  const verdict = useRef<HTMLDivElement>(null);
  useTitle("Review");

  function goTo(ply: number): void {
    setParams({ try: null });
    game.show(ply);
  }
  /** On a phone the findings are below the board, so this scrolls back up to the board and the verdict. */
  function goToFinding(ply: number): void {
    goTo(ply);
    verdict.current?.scrollIntoView({ block: "end" });
  }
  const undoTry = (): void => setParams({ try: squares.slice(0, -1).join("") || null });
  const history: History = { ...game, show: goTo, back: variation.length > 0 ? undoTry : game.back };
  useHistoryKeys(history);

  const hints = shown.turn ? legalMoves(shown.board, shown.turn) : [];
  function onSelect(square: Square): void {
    const after = afterTap(shown, square);
    if (square === played) goTo(game.ply + 1);
    else if (after?.last) {
      setParams({ try: squares.join("") + square });
      announce(moveInWords(after.last));
    }
  }

  function player(color: Color, place: "top" | "bottom"): JSX.Element {
    const own = review.turns.filter((turn) => turn.color === color && !turn.drawn);
    const average = own.reduce((sum, { lost }) => sum + lost, 0) / own.length;
    const note = review.complete && own.length > 0 ? `gave up ${average.toFixed(1)} a move` : undefined;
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
          <ProblemNote problem={problem} />
          {variation.length > 0 ? (
            <p>
              Trying {squares.join(" ")}.{" "}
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
          {review.complete ? (
            <Findings
              reviewed={reviewed}
              turns={review.turns}
              end={positions[plies] as Position}
              onPick={goToFinding}
            />
          ) : (
            <ReviewProgress review={review} plies={plies} />
          )}
          {review.complete && retry && (
            <a class="button primary" href={retry}>
              Retry {reviewed.me ? "your" : "the"} mistakes
            </a>
          )}
          <div class="buttons">
            <a class="button" href={closed}>
              Close the review
            </a>
            <PlayFromHere position={shown} />
          </div>
        </section>
      </div>
    </GameLayout>
  );
}
