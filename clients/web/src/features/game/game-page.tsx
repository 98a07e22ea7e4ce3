import type { JSX } from "preact";
import { useHolding } from "../../lib/store";
import type { GameCode } from "../../net/messages";
import { gameOnScreen, useGameClient } from "../../shared/followed-games";
import type { TournamentSlot } from "./actions";
import { GameView } from "./game-view";

interface GamePageProps {
  code: GameCode;
  BetweenGames: TournamentSlot;
}

/** Follows the game at once, while the code that draws it may still be on its way. */
export function GamePage({ code, BetweenGames }: GamePageProps): JSX.Element {
  const client = useGameClient(code);
  useHolding(gameOnScreen, code);
  return <GameView client={client} BetweenGames={BetweenGames} />;
}
