import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, opponent, type Position, play } from "../../board/rules";
import { sentences, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import type { ChatLine, Square } from "../../net/messages";
import { type Game, playerName } from "../../shared/game";
import { useHistory, useHistoryKeys } from "../../shared/game-view/history";
import { GameLayout } from "../../shared/game-view/layout";
import { MoveList } from "../../shared/game-view/move-list";
import { announce, showToast } from "../../ui/notices";
import { options } from "../../ui/options";
import { useTitle } from "../../ui/page";
import { ignoreSecondTap } from "../../ui/tap-shield";
import type { TournamentSlot } from "./actions";
import { Actions } from "./actions";
import { Chat } from "./chat";
import type { Banner } from "./commentary";
import { clocksInWords, situation, tabTitle } from "./describe";
import { GameInfo } from "./game-info";
import type { MoveInput } from "./move-input";
import { PlayerBar } from "./player-bar";
import { SecondSeat } from "./second-seat";
import { Status } from "./status";

interface BoardViewProps {
  game: Game;
  pending: Square | null;
  chat: ChatLine[];
  input: MoveInput;
  banner: Banner | null;
  BetweenGames: TournamentSlot;
}

/** A game that has started: lays out the board and all that surrounds it. */
export function BoardView({ game, pending, chat, input, banner, BetweenGames }: BoardViewProps): JSX.Element {
  const { state, me } = game;
  const { hints } = useStore(options);
  const intent = useStore(input.intent);
  const history = useHistory(game.positions);
  const [knownLine] = useState(chat.at(-1));
  const myTurn = me !== null && state.turn === me && !pending;
  useTitle(tabTitle(game));

  const latest: Position = pending && me ? play(state.board, me, pending) : state;
  const shown = history.past ?? latest;
  const discs = countDiscs(shown.board);
  const bottom = me ?? game.room.settings.first;

  function onSelect(square: Square): void {
    if (!history.past) input.tap(square);
    else if (state.turn) {
      history.show(state.ply);
      ignoreSecondTap();
    } else showToast(t("play.over_try_review"));
  }

  useHistoryKeys(history, (key, target) => {
    if (key === "Escape") input.cancel();
    else if (key === "s" && target.dataset.square) announce(sentences(situation(game), clocksInWords(game)));
    else return false;
    return true;
  });

  return (
    <GameLayout>
      <h1 class="unseen">
        {t("play.heading", { white: playerName(game, "white"), black: playerName(game, "black") })}
      </h1>
      <PlayerBar game={game} color={opponent(bottom)} discs={discs} place="top" />
      <div class={history.past && state.turn ? "board-area in-past" : "board-area"}>
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={hints && myTurn && !history.past ? state.legal : []}
          mover={state.turn && !history.past ? me : null}
          intent={
            intent && !history.past ? { square: intent.square, label: t(`square.${intent.kind}`) } : null
          }
          onSelect={onSelect}
        />
        {banner && !history.past && (
          // Screen readers have heard this already.
          <p class={`banner ${banner.kind}`} aria-hidden="true">
            <strong>{banner.title}</strong> {banner.detail}
          </p>
        )}
      </div>
      <PlayerBar game={game} color={bottom} discs={discs} place="bottom" />
      <Status game={game} pending={pending} intent={intent} history={history}>
        <Actions game={game} past={history.past} BetweenGames={BetweenGames} />
      </Status>
      <MoveList positions={game.positions} first={game.room.settings.first} history={history} />
      <div class="side">
        {state.status === "playing" && <SecondSeat room={game.room} />}
        <GameInfo game={game} ply={history.ply} />
        <Chat game={game} lines={chat} known={knownLine} />
      </div>
    </GameLayout>
  );
}
