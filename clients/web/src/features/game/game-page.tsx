import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useHolding, useStore } from "../../lib/store";
import type { GameCode } from "../../net/messages";
import { gameOnScreen, useGameClient } from "../../shared/followed-games";
import type { GameSnapshot } from "../../shared/game";
import { GameToCome } from "../../shared/game-view/game-to-come";
import { lazy } from "../../ui/lazy";
import { focusPage } from "../../ui/page";
import type { TournamentSlot } from "./actions";
import { GameView } from "./game-view";

const WaitingRoom = lazy(async () => (await import("./waiting-room")).WaitingRoom, "invite", "share");

function showBoardAtStart({ game }: GameSnapshot, { game: before }: GameSnapshot): void {
  if (before?.state.status !== "waiting" || game?.state.status === "waiting") return;
  scrollTo(0, 0);
  focusPage();
}

interface GamePageProps {
  code: GameCode;
  InTournament: TournamentSlot;
}

export function GamePage({ code, InTournament }: GamePageProps): JSX.Element {
  const client = useGameClient(code);
  const hasWaited = useRef(false);
  useHolding(gameOnScreen, code);
  useLayoutEffect(() => client.view.subscribe(showBoardAtStart), [client]);
  const { game, refusal } = useStore(client.view);

  if (!game || refusal?.code === "no_such_game") return <GameToCome code={code} refusal={refusal} />;
  if (game.state.status !== "waiting")
    return (
      <GameView client={client} game={game} justStarted={hasWaited.current} InTournament={InTournament} />
    );
  hasWaited.current = true;
  return <WaitingRoom room={game.room} board={game.state.board} me={game.me} />;
}
