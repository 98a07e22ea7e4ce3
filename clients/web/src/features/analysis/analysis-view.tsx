import type { ComponentChildren, JSX } from "preact";
import { Board, type Mark } from "../../board/board";
import { countDiscs, legalMoves, opponent, positionText } from "../../board/rules";
import { colorName } from "../../board/words";
import { formatClock } from "../../i18n/format";
import { facts, gap, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, Square, Turn } from "../../net/messages";
import { useDeepening, useEvaluation } from "../../shared/game-view/evaluation";
import { useHistoryKeys } from "../../shared/game-view/history";
import { GameLayout } from "../../shared/game-view/layout";
import { MoveList } from "../../shared/game-view/move-list";
import { Outcome } from "../../shared/game-view/outcome";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { afterTap } from "../../shared/game-view/tap";
import { movesAfter, sharedPlies, squaresOf } from "../../shared/study/tree";
import { verdict } from "../../shared/words";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { reconciled } from "./agreement";
import { EngineLine, Outlook } from "./outlook";
import { Panels } from "./panels";
import { preferences, useAids } from "./preferences";
import type { Subject } from "./subject";
import { type Analysis, useAnalysis } from "./use-analysis";
import "../../shared/game-view/outlook.lazy.css";
import "../../shared/study/study.lazy.css";
import "./analysis.lazy.css";

/** What a review adds to the board. */
export interface ReviewParts {
  turns: Turn[];
  /** How many of the first turns may still change. */
  drafted: number;
  isUnderWay: boolean;
  verdictOn(turn: Turn | undefined, isDraft: boolean): string;
  noteOn(color: Color): string | undefined;
  graph(shown: number, onPick: (ply: number) => void): JSX.Element | null;
  findings(onPick: (ply: number) => void): JSX.Element;
}

interface AnalysisViewProps {
  subject: Subject;
  review?: ReviewParts;
  /** What there is to say about where it came from. */
  children?: ComponentChildren;
}

function titleOf({ study, moves, names }: Subject): string {
  if (study) return study.name;
  if (!moves) return t("analysis.title");
  return t("analysis.against", {
    black: names.black ?? colorName("black"),
    white: names.white ?? colorName("white"),
  });
}

/** What a player's clock showed, if the record has that. */
function timeLeft(
  { subject: { record, moves, result }, path, positions, ply }: Analysis,
  color: Color,
): number | undefined {
  if (!record?.time_left_ms.length || !moves.startsWith(path)) return undefined;
  if (path === moves && result?.reason === "timeout" && result.winner !== color) return 0;
  const lastOwn = positions.slice(0, ply + 1).findLastIndex(({ last }) => last?.color === color);
  return record.time_left_ms[lastOwn - 1] ?? record.clock?.initial_ms;
}

/** The moves that go on from here: the game's, and those of the variations. */
function continuations({ subject: { moves }, tree, path }: Analysis): Mark[] {
  return movesAfter(tree, path).map((square) =>
    moves.startsWith(path + square)
      ? { square, kind: "played", label: t("analysis.square_played") }
      : { square, kind: "played variation", label: t("analysis.square_variation") },
  );
}

/** The one board for replays, reviews, studies and free analysis. Remount it for another subject. */
export function AnalysisView({ subject, review, children }: AnalysisViewProps): JSX.Element {
  const analysis = useAnalysis(subject);
  const { tree, path, line, positions, shown, ply, go } = analysis;
  const hasEngine = useStore(connection.session).site?.review;
  const asked = useStore(preferences).engine && hasEngine ? positionText(shown) : null;
  const { evaluation: found, problem } = useEvaluation(asked);
  const aids = useAids(shown);

  const inGame = sharedPlies(subject.moves, path);
  const isVariation = subject.moves !== "" && inGame < ply;
  const reviewed = isVariation ? undefined : review?.turns.find((turn) => turn.ply === ply + 1);
  const isDraft = reviewed !== undefined && reviewed.ply <= (review?.drafted ?? 0);
  // A review under way needs the threads more, but where it is exact the values soon are too.
  const mustWait = review?.isUnderWay && !reviewed?.exact;
  const deepening = useDeepening(mustWait ? null : found && asked);
  const [evaluation, judged] = reconciled(found, reviewed, isDraft);
  const result = path === subject.moves ? subject.result : null;
  const played = subject.moves ? sharedPlies(subject.moves, line) : undefined;
  const bottom = subject.me ?? subject.first;
  const title = facts(review && t("review.title"), titleOf(subject));
  const toGame = (to: number): void => go(subject.moves.slice(0, 2 * Math.max(to, 0)), subject.moves);
  useTitle(title);
  useHistoryKeys(
    analysis,
    (key) => /^Arrow(Up|Down)$/.test(key) && analysis.switchVariation(key === "ArrowUp" ? -1 : 1),
  );

  function onSelect(square: Square): void {
    if (afterTap(shown, square)) go(path + square);
  }

  function player(color: Color, place: "top" | "bottom"): JSX.Element {
    const rating = subject.record?.ratings[color];
    const left = timeLeft(analysis, color);
    return (
      <StaticPlayer
        {...{ color, place }}
        position={shown}
        name={subject.names[color]}
        note={review?.noteOn(color) ?? (rating ? `${Math.round(rating)}` : undefined)}
        over={result !== null}
      >
        {left !== undefined && <p class="clock">{formatClock(left)}</p>}
      </StaticPlayer>
    );
  }

  return (
    <GameLayout kind={review ? "analysis review" : "analysis"}>
      <h1 class="unseen">{title}</h1>
      {player(opponent(bottom), "top")}
      <div class="board-area">
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={shown.turn ? legalMoves(shown.board, shown.turn) : []}
          mover={shown.turn}
          values={evaluation?.values}
          marks={[...continuations(analysis), ...aids.flatMap(({ marks }) => marks)]}
          onSelect={onSelect}
        />
      </div>
      {player(bottom, "bottom")}
      <section class="status" aria-label={t("game.status")}>
        {review?.graph(inGame, toGame)}
        {result && !review ? (
          <Outcome title={verdict(result, null)} result={result} discs={countDiscs(shown.board)} />
        ) : (
          <Outlook position={shown} standing={judged?.exact ? judged : evaluation}>
            {isVariation ? (
              <p>
                {t("analysis.trying", { moves: squaresOf(path).slice(inGame).join(" ") })}
                {gap()}
                <button type="button" class="link" onClick={() => toGame(inGame)}>
                  {t("analysis.return")}
                </button>
              </p>
            ) : (
              review && <p>{review.verdictOn(judged, isDraft)}</p>
            )}
          </Outlook>
        )}
        <ProblemNote problem={problem ?? deepening.problem} />
        {hasEngine && <EngineLine evaluation={evaluation} deepening={mustWait ? null : deepening} />}
        {tree.comments[path] && (
          <p class="comment prompt" dir="auto" role="status">
            {tree.comments[path]}
          </p>
        )}
        {aids.length > 0 && <small>{facts(...aids.map(({ summary }) => summary))}</small>}
      </section>
      <MoveList
        {...{ positions, played }}
        first={subject.first}
        history={analysis}
        turns={review?.turns.filter((turn) => turn.ply <= (played ?? 0))}
      />
      <Panels analysis={analysis} findings={review?.findings(toGame)}>
        {children}
      </Panels>
    </GameLayout>
  );
}
