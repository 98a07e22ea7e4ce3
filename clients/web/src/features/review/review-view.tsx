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
import { colorName, moveInWords } from "../../board/words";
import { formatTenths } from "../../i18n/format";
import { gap, sentences, t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import type { Color, Square, Turn } from "../../net/messages";
import { type History, useHistory, useHistoryKeys } from "../../shared/game-view/history";
import { GameLayout } from "../../shared/game-view/layout";
import { MoveList } from "../../shared/game-view/move-list";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { afterTap } from "../../shared/game-view/tap";
import { PlayFromHere } from "../../shared/new-game/play-from-here";
import { announce } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { BestLine } from "./best-line";
import { agreeingWith, judgedBy, type Review, useDeepening, useEvaluation } from "./engine";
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

function outlook({ turn, board }: Position, standing: Pick<Turn, "score" | "exact"> | null): string {
  if (!turn) return t("review.game_over", countDiscs(board));
  if (!standing) return t("review.to_move", { color: colorName(turn) });
  const { score, exact } = standing;
  if (score === 0) return t(exact ? "review.drawn" : "review.even");
  const color = colorName(score > 0 ? turn : opponent(turn));
  return t(exact ? "review.wins_by" : "review.leads_by", { color, count: Math.abs(score) });
}

function verdictOn({ color, square, best, lost, score, drawn }: Turn): string {
  if (drawn) return t("review.by_lot", { square });
  const move = { color: colorName(color), square };
  if (lost === 0) return t("review.played_best", move);
  const side = score === 0 ? "even" : score > 0 ? "ahead" : "behind";
  return sentences(
    t("review.played_slip", { ...move, count: lost }),
    t(`review.best.${side}`, { square: best, count: Math.abs(score) }),
  );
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
  const turns = [...review.draft, ...review.turns];
  const next = played ? turns.find((turn) => turn.ply === game.ply + 1) : undefined;
  const isDraft = next !== undefined && next.ply <= review.draft.length;
  const { evaluation: found, problem } = useEvaluation(positionText(shown));
  // Where the review is exact, the other moves' values follow in a few seconds.
  const deepening = useDeepening(positionText(shown), found !== null && next?.exact === true);
  const isDeeper = deepening.wasAsked && !next?.exact;
  const evaluation = found && next && !isDraft && !isDeeper ? agreeingWith(next, found) : found;
  const judged = found && next && isDeeper ? judgedBy(found, next) : next;
  const standing = next?.exact ? next : evaluation;
  const bottom = reviewed.me ?? reviewed.first;
  const verdict = useRef<HTMLDivElement>(null);
  useTitle(t("review.title"));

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
    const note =
      review.complete && own.length > 0
        ? t("review.average_loss", { discs: formatTenths(average) })
        : undefined;
    return (
      <StaticPlayer position={shown} color={color} place={place} name={reviewed.names[color]} note={note} />
    );
  }

  return (
    <GameLayout kind="review">
      <h1 class="unseen">{t("review.title")}</h1>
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
      <section class="status" aria-label={t("game.status")}>
        {plies > 0 && (
          <Graph turns={turns} drafted={review.draft.length} plies={plies} shown={game.ply} onPick={goTo} />
        )}
        <div ref={verdict} class="outlook" aria-live="polite">
          <h2>
            {outlook(shown, standing)}{" "}
            {standing && <small>{t(standing.exact ? "review.exact" : "review.estimate")}</small>}
          </h2>
          <ProblemNote problem={problem ?? deepening.problem} />
          {variation.length > 0 ? (
            <p>
              {t("review.trying", { moves: squares.join(" ") })}
              {gap()}
              <button type="button" class="link" onClick={() => goTo(game.ply)}>
                {t("review.return")}
              </button>
            </p>
          ) : (
            <p>{judged ? sentences(verdictOn(judged), isDraft && t("review.draft")) : t("review.how_to")}</p>
          )}
        </div>
      </section>
      <MoveList positions={positions} first={reviewed.first} history={history} turns={turns} />
      <div class="side">
        <BestLine evaluation={evaluation} deepening={deepening} />
        <section class="card findings" aria-label={t("review.turning_points")}>
          {!review.complete && <ReviewProgress review={review} plies={plies} />}
          {(review.complete || review.draft.length > 0) && (
            <Findings
              reviewed={reviewed}
              isDraft={!review.complete}
              turns={turns}
              end={positions[plies] as Position}
              onPick={goToFinding}
            />
          )}
          {retry && (
            <a class="button primary" href={retry}>
              {t(reviewed.me ? "game.retry" : "review.retry_all")}
            </a>
          )}
          <div class="buttons">
            <a class="button" href={closed}>
              {t("review.close")}
            </a>
            <PlayFromHere position={shown} />
          </div>
        </section>
      </div>
    </GameLayout>
  );
}
