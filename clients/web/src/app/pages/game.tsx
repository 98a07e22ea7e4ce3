import type { JSX } from "preact";
import { GamePage } from "../../features/game/game-page";
import type { GameCode } from "../../net/messages";
import { lazy } from "../../ui/lazy";

const InTournament = lazy(async () => (await import("../../features/tournament/in-tournament")).InTournament);

export const Game = ({ code }: { code: GameCode }): JSX.Element => (
  <GamePage code={code} InTournament={InTournament} />
);
