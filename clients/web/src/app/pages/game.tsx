import type { JSX } from "preact";
import { GamePage } from "../../features/game/game-page";
import type { GameCode } from "../../net/messages";
import { lazy } from "../../ui/lazy";

const BetweenGames = lazy(
  async () => (await import("../../features/tournament/between-games")).BetweenGames,
  "tournament",
);

export const Game = ({ code }: { code: GameCode }): JSX.Element => (
  <GamePage code={code} BetweenGames={BetweenGames} />
);
