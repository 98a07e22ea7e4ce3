import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { navigate } from "../../lib/router";
import { connection } from "../../net/connection";
import type { GameCode, Summary } from "../../net/messages";
import { reviewPath } from "../../shared/paths";
import { Loading, MessagePage } from "../../ui/page";
import { useReview } from "./engine";
import { PuzzleView } from "./puzzle-view";
import { ReviewProgress } from "./review-view";
import { puzzlesOf, type ReviewedGame } from "./reviewed-game";
import { WithGame } from "./with-game";

const LATEST = 20;
const DISCS_BEFORE_THE_ENDGAME = 44;

function mayHavePuzzles({ result, players, discs }: Summary): boolean {
  const won = result?.winner && players[result.winner]?.id === connection.session.value.player?.id;
  return !won && discs.black + discs.white > DISCS_BEFORE_THE_ENDGAME;
}

/** The puzzles of the player's latest games that they did not win, newest first. */
export function RetryPage(): JSX.Element {
  const [games, setGames] = useState<GameCode[] | null>(null);
  const [done, setDone] = useState(0);
  useEffect(() => {
    return connection.subscribe({
      request: () => ({ type: "list_games", finished: true, limit: LATEST }),
      onMessage: (message) => {
        if (message.type !== "games" || !message.finished) return;
        setGames((earlier) => earlier ?? message.games.filter(mayHavePuzzles).map(({ game }) => game));
      },
    });
  }, []);

  if (!games) return <Loading>Finding your games…</Loading>;
  const game = games[0];
  if (!game) {
    return (
      <MessagePage title={done > 0 ? "That was all" : "Nothing to retry"}>
        Your last {LATEST} games hold no {done > 0 && "other"} endgame where a win or a draw slipped away.
      </MessagePage>
    );
  }
  return (
    <WithGame key={game} game={game}>
      {(reviewed) => (
        <Puzzles
          reviewed={reviewed}
          before={done}
          onLeave={() => navigate(reviewPath(game))}
          onDone={(count) => {
            setDone(done + count);
            setGames(games.slice(1));
          }}
        />
      )}
    </WithGame>
  );
}

interface PuzzlesProps {
  reviewed: ReviewedGame;
  /** How many puzzles the earlier games had. */
  before: number;
  onLeave: () => void;
  onDone: (count: number) => void;
}

function Puzzles({ reviewed, before, onLeave, onDone }: PuzzlesProps): JSX.Element {
  const review = useReview(reviewed);
  const [index, setIndex] = useState(0);
  const turn = review.complete ? puzzlesOf(reviewed, review.turns)[index] : undefined;
  const isThrough = review.complete && !turn;
  useEffect(() => {
    if (isThrough) onDone(index);
  }, [isThrough]);

  if (!turn) {
    return (
      <div class="card stack narrow">
        <h1>Looking for your mistakes</h1>
        <ReviewProgress review={review} plies={reviewed.moves.length / 2} />
      </div>
    );
  }
  return (
    <PuzzleView
      key={index}
      reviewed={reviewed}
      turn={turn}
      label={`Puzzle ${before + index + 1}`}
      onNext={() => setIndex(index + 1)}
      onLeave={onLeave}
    />
  );
}
