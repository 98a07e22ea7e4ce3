import type { JSX } from "preact";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import type { GameSnapshot } from "../../shared/game";
import type { GameClient } from "../../shared/game-client";
import { GameToCome } from "../../shared/game-view/game-to-come";
import { focusPage, MessagePage } from "../../ui/page";
import type { TournamentSlot } from "./actions";
import { BoardView } from "./board-view";
import { Commentary } from "./commentary";
import { abortInWords } from "./describe";
import { MoveInput } from "./move-input";
import { WaitingRoom } from "./waiting-room";

function showBoardAtStart({ game }: GameSnapshot, { game: before }: GameSnapshot): void {
  if (before?.state.status !== "waiting" || game?.state.status === "waiting") return;
  scrollTo(0, 0);
  focusPage();
}

interface RoomProps {
  client: GameClient;
  BetweenGames: TournamentSlot;
}

/** The invitation while a seat is free, and then the game. */
export function Room({ client, BetweenGames }: RoomProps): JSX.Element {
  const commentary = useMemo(() => new Commentary(), [client]);
  const input = useMemo(() => new MoveInput(client), [client]);
  useLayoutEffect(() => client.view.subscribe(showBoardAtStart), [client]);
  useLayoutEffect(() => commentary.follow(client), [client]);
  useLayoutEffect(() => input.follow(), [client]);
  const { game, pending, chat, lines, refusal } = useStore(client.view);
  const banner = useStore(commentary.banner);

  if (!game || refusal?.code === "no_such_game") return <GameToCome code={client.code} refusal={refusal} />;
  const { room, state, me } = game;
  if (state.status === "waiting") return <WaitingRoom room={room} board={state.board} me={me} />;
  if (!room.players.black || !room.players.white)
    return <MessagePage title={t("invite.closed")}>{abortInWords(game)}</MessagePage>;
  return (
    <BoardView
      game={game}
      pending={pending?.square ?? null}
      chat={chat}
      lines={lines}
      input={input}
      banner={banner}
      BetweenGames={BetweenGames}
    />
  );
}
