import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { t } from "../../i18n/t";
import { reviewPath } from "../../lib/paths";
import { setParams, useParam } from "../../lib/router";
import { explain } from "../../net/problems";
import { useQuery } from "../../net/use-query";
import { Loading, MessagePage } from "../../ui/page";
import { ReviewProgress } from "./findings";
import { Mistake } from "./mistake";
import { PUZZLE_EMPTIES, puzzlesOf, type ReviewedGame } from "./reviewed-game";
import { isSolved } from "./solved";
import { useReview } from "./use-review";
import { WithGame } from "./with-game";

const LATEST = 20;

/**
 * The unsolved puzzles of the player's latest games, newest first. The address holds the `game`, or "none" after
 * the last; the move from which its `puzzle`s are still to come; and whether any has been `seen`.
 */
export function RetryPage(): JSX.Element {
  const [list] = useQuery({ type: "list_games", finished: true, limit: LATEST }, "games");
  const chosen = useParam("game");
  const hasSeenAny = useParam("seen") !== null;
  if (!list) return <Loading>{t("review.finding_games")}</Loading>;
  if (list.type === "error") return <MessagePage title={t("review.no_games")}>{explain(list)}</MessagePage>;

  const games = list.games
    .filter(({ discs }) => discs.black + discs.white > 64 - PUZZLE_EMPTIES)
    .map(({ game }) => game);
  const game = chosen === "none" ? undefined : (games.find((each) => each === chosen) ?? games[0]);
  if (!game) {
    return (
      <MessagePage title={hasSeenAny ? t("review.all_done") : t("review.nothing")}>
        {t(hasSeenAny ? "review.no_other_puzzle" : "review.no_puzzle", { games: LATEST })}
      </MessagePage>
    );
  }
  const nextGame = (): void => setParams({ game: games[games.indexOf(game) + 1] ?? "none", puzzle: null });
  return (
    <WithGame key={game} game={game}>
      {(reviewed) => <Puzzles reviewed={{ ...reviewed, game }} onDone={nextGame} />}
    </WithGame>
  );
}

function Puzzles({
  reviewed,
  onDone,
}: {
  reviewed: ReviewedGame & { game: string };
  onDone: () => void;
}): JSX.Element {
  const review = useReview(reviewed);
  const from = Number(useParam("puzzle"));
  const puzzles = puzzlesOf(reviewed, review);
  const areKnown = puzzles !== null;
  // A puzzle stays on the page once it is solved.
  const turn = useMemo(
    () => puzzles?.find((each) => each.ply >= from && !isSolved(reviewed, each)),
    [areKnown, from],
  );
  useEffect(() => {
    if (puzzles?.length) setParams({ game: reviewed.game, seen: 1 });
    if (areKnown && !turn) onDone();
  }, [areKnown, turn]);

  if (turn)
    return (
      <Mistake
        key={turn.ply}
        reviewed={reviewed}
        turn={turn}
        onNext={() => setParams({ puzzle: turn.ply + 1 })}
        review={reviewPath(reviewed.game)}
      />
    );
  return (
    <div class="card stack narrow">
      <h1>{t("review.looking")}</h1>
      <ReviewProgress review={review} plies={reviewed.moves.length / 2} />
      <button type="button" onClick={onDone}>
        {t("review.skip_game")}
      </button>
    </div>
  );
}
