import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { sentence } from "../../lib/text";
import type { GameCode } from "../../net/messages";
import { gamePath } from "../../shared/paths";
import { focusPage, Loading, MessagePage } from "../../ui/page";
import type { TournamentSlot } from "./actions";
import { Commentary } from "./commentary";
import type { GameSnapshot } from "./game";
import { GameClient } from "./game-client";
import { GameView } from "./game-view";
import { MoveInput } from "./move-input";
import { WaitingRoom } from "./waiting-room";

/** Takes a player to the board when the game starts, and on to the rematch when one is agreed. */
function followTransitions({ game }: GameSnapshot, { game: before }: GameSnapshot): void {
  if (!game || !before) return;
  if (before.state.status === "waiting" && game.state.status !== "waiting") {
    scrollTo(0, 0);
    focusPage();
  }
  if (game.me && game.room.rematch && !before.room.rematch) navigate(gamePath(game.room.rematch));
}

interface GamePageProps {
  game: GameCode;
  BetweenGames: TournamentSlot;
}

export function GamePage({ game: code, BetweenGames }: GamePageProps): JSX.Element {
  const client = useMemo(() => new GameClient(code), [code]);
  const commentary = useMemo(() => new Commentary(client), [client]);
  const input = useMemo(() => new MoveInput(client), [client]);
  useLayoutEffect(() => client.view.subscribe(followTransitions), [client]);
  useLayoutEffect(() => client.follow(), [client]);
  const { game, pending, chat, refusal } = useStore(client.view);
  const banner = useStore(commentary.banner);

  if (refusal?.code === "no_such_game") {
    return (
      <MessagePage title="No such game">
        No game has the code <b>{code}</b>. Check the link, or ask for a new one.
      </MessagePage>
    );
  }
  if (!game && refusal) {
    return (
      <MessagePage title="Cannot open this game yet">
        {sentence(refusal.message)} {refusal.retry_after_ms !== undefined && "Trying again…"}
      </MessagePage>
    );
  }
  if (!game) return <Loading>Opening the game…</Loading>;
  if (game.state.status === "waiting")
    return <WaitingRoom room={game.room} board={game.state.board} me={game.me} />;
  return (
    <GameView
      game={game}
      pending={pending?.square ?? null}
      chat={chat}
      input={input}
      banner={banner}
      BetweenGames={BetweenGames}
    />
  );
}
