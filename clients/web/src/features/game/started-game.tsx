import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useMemo } from "preact/hooks";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import type { Game } from "../../shared/game";
import type { GameClient } from "../../shared/game-client";
import { ending, markSeen } from "../../shared/seen";
import { isSlow } from "../../shared/slow";
import { MessagePage } from "../../ui/page";
import type { TournamentSlot } from "./actions";
import { BoardView } from "./board-view";
import { Commentary } from "./commentary";
import { abortInWords } from "./describe";
import { MoveInput } from "./move-input";

interface StartedGameProps {
  client: GameClient;
  game: Game;
  /** The viewer has seen it wait for its second player. */
  justStarted: boolean;
  InTournament: TournamentSlot;
}

/** A game that no longer waits: gives the board its input and its commentary. */
export function StartedGame({ client, game, justStarted, InTournament }: StartedGameProps): JSX.Element {
  const commentary = useMemo(() => new Commentary(), [client]);
  const input = useMemo(() => new MoveInput(client), [client]);
  useLayoutEffect(() => commentary.follow(client, justStarted), [client]);
  useLayoutEffect(() => input.follow(), [client]);
  const { pending, chat, lines } = useStore(client.view);
  const banner = useStore(commentary.banner);
  useEffect(() => {
    const { room, state, me } = game;
    if (me && !state.turn && isSlow(room.settings)) markSeen(ending(room.game, me, room.offers.rematch));
  }, [game]);

  if (!game.room.players.black || !game.room.players.white)
    return <MessagePage title={t("play.invitation_closed")}>{abortInWords(game)}</MessagePage>;
  return (
    <BoardView
      game={game}
      pending={pending?.square ?? null}
      chat={chat}
      lines={lines}
      input={input}
      banner={banner}
      InTournament={InTournament}
    />
  );
}
