import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Position, replay } from "../../board/rules";
import { colorName } from "../../board/words";
import { rich, sentences, t } from "../../i18n/t";
import type { Turn } from "../../net/messages";
import { PuzzleView } from "../../shared/game-view/puzzle-view";
import type { ReviewedGame } from "./reviewed-game";
import { isSolved, noteSolved } from "./solved";

interface MistakeProps {
  reviewed: ReviewedGame;
  turn: Turn;
  /** Such as "Puzzle 1 of 2." */
  label?: string;
  onNext: () => void;
  /** The address of the game's review. */
  review: string;
}

/** The position before a mistake, as a puzzle. Remount it for another. */
export function Mistake({ reviewed, turn, label, onNext, review }: MistakeProps): JSX.Element {
  const start = useMemo(() => replay(reviewed, reviewed.moves)[turn.ply - 1] as Position, []);
  const wasSolved = useMemo(() => isSolved(reviewed, turn), []);
  const goal = turn.score > 0 ? "win" : "draw";
  return (
    <PuzzleView
      {...{ start, goal, onNext }}
      number={turn.ply}
      title={t("game.retry")}
      introduction={sentences(
        label,
        t(`review.thrown.${goal}`, { square: turn.square }),
        wasSolved && t("puzzle.solved_before"),
      )}
      onEvent={(event) => event === "solved" && noteSolved(reviewed, turn)}
    >
      <section class="card game-info" aria-label={t("puzzle.about_puzzle")}>
        <p class="origin">
          {rich("puzzle.origin", {
            number: turn.ply,
            black: <bdi>{reviewed.names.black ?? colorName("black")}</bdi>,
            white: <bdi>{reviewed.names.white ?? colorName("white")}</bdi>,
          })}
        </p>
        <div class="links">
          <a href={review}>{t("review.see_review")}</a>
        </div>
      </section>
    </PuzzleView>
  );
}
