import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { type Position, replay } from "../../board/rules";
import { colorName } from "../../board/words";
import { formatTenths } from "../../i18n/format";
import { sentences, t } from "../../i18n/t";
import { navigate, useParam, withParams } from "../../lib/router";
import type { Color, Turn } from "../../net/messages";
import { lazy } from "../../ui/lazy";
import { focusPage } from "../../ui/page";
import { AnalysisView, type ReviewParts } from "./analysis-view";
import { Findings, ReviewProgress } from "./findings";
import { Graph } from "./graph";
import { puzzlesOf } from "./reviewed-game";
import { isSolved } from "./solved";
import type { Subject } from "./subject";
import { useReview } from "./use-review";
import "./review.lazy.css";

const Mistake = lazy(async () => (await import("./mistake")).Mistake, "puzzle");

function moveJudged({ color, square, best, lost, score, drawn }: Turn): string {
  if (drawn) return t("review.by_lot", { square });
  const move = { color: colorName(color), square };
  if (lost === 0) return t("review.played_best", move);
  const side = score === 0 ? "even" : score > 0 ? "ahead" : "behind";
  return sentences(
    t("review.played_slip", { ...move, count: lost }),
    t(`review.best.${side}`, { square: best, count: Math.abs(score) }),
  );
}

function averageLoss(turns: Turn[], color: Color): string | undefined {
  const own = turns.filter((turn) => turn.color === color && !turn.drawn);
  const average = own.reduce((sum, { lost }) => sum + lost, 0) / own.length;
  return own.length > 0 ? t("review.average_loss", { discs: formatTenths(average) }) : undefined;
}

/** A game's review on the analysis board, and the puzzles that come of it. `closed` is its address without either. */
export function Reviewed({ subject, closed }: { subject: Subject; closed: string }): JSX.Element {
  const review = useReview(subject);
  const end = useMemo(() => replay(subject, subject.moves).at(-1) as Position, []);
  const puzzles = puzzlesOf(subject, review) ?? [];
  const chosen = useParam("puzzle");
  const index = puzzles.findIndex(({ ply }) => `${ply}` === chosen);
  const mistake = puzzles[index];
  const addressOf = (puzzle?: Turn): string => withParams({ puzzle: puzzle?.ply ?? null });
  useEffect(focusPage, [mistake?.ply]);

  if (mistake)
    return (
      <Mistake
        key={mistake.ply}
        reviewed={subject}
        turn={mistake}
        label={t("review.puzzle_number", { number: index + 1, total: puzzles.length })}
        onNext={() => navigate(addressOf(puzzles[index + 1]), { replace: true })}
        review={addressOf()}
      />
    );

  const retry = puzzles.find((puzzle) => !isSolved(subject, puzzle)) ?? puzzles[0];
  const turns = [...review.draft, ...review.turns];
  const drafted = review.draft.length;
  const plies = subject.moves.length / 2;
  const parts: ReviewParts = {
    turns,
    drafted,
    isUnderWay: !review.complete && !review.problem,
    verdictOn: (turn, isDraft) =>
      turn ? sentences(moveJudged(turn), isDraft && t("review.draft")) : t("review.how_to"),
    noteOn: (color) => (review.complete ? averageLoss(turns, color) : undefined),
    graph: (shown, onPick) => (plies > 0 ? <Graph {...{ turns, drafted, plies, shown, onPick }} /> : null),
    findings: (onPick) => (
      <section class="card findings" aria-label={t("review.turning_points")}>
        {!review.complete && <ReviewProgress review={review} plies={plies} />}
        {(review.complete || drafted > 0) && (
          <Findings
            {...{ turns, end }}
            reviewed={subject}
            isDraft={!review.complete}
            onPick={(ply) => {
              onPick(ply);
              // On a phone the findings are below the board and the verdict.
              document.querySelector(".outlook")?.scrollIntoView({ block: "end" });
            }}
          />
        )}
        <div class="buttons">
          {retry && (
            <a class="button primary" href={addressOf(retry)}>
              {t(subject.me ? "game.retry" : "review.retry_all")}
            </a>
          )}
          <a class="button" href={closed}>
            {t("review.close")}
          </a>
        </div>
      </section>
    ),
  };
  return <AnalysisView subject={subject} review={parts} />;
}
