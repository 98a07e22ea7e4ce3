import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, legalMoves, opponent, type Position, play } from "../../board/rules";
import { moveInWords, passInWords } from "../../board/words";
import { sentences, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import type { ChatLine, Square } from "../../net/messages";
import { type Game, playerName } from "../../shared/game";
import { useHistory, useHistoryKeys } from "../../shared/game-view/history";
import { GameLayout } from "../../shared/game-view/layout";
import { MoveList } from "../../shared/game-view/move-list";
import { afterTap } from "../../shared/game-view/tap";

import { isSlow } from "../../shared/slow";
import { announce, showToast } from "../../ui/notices";
import { options } from "../../ui/options";
import { useTitle } from "../../ui/page";
import { ignoreSecondTap } from "../../ui/tap-shield";
import { useWakeLock } from "../../ui/wake-lock";
import type { TournamentSlot } from "./actions";
import { Actions } from "./actions";
import { Chat } from "./chat";
import type { Banner } from "./commentary";
import { clocksInWords, situation, tabTitle } from "./describe";
import { GameInfo } from "./game-info";
import { Lines } from "./lines";
import type { MoveInput } from "./move-input";
import { PlayerBar } from "./player-bar";
import { SecondSeat } from "./second-seat";
import { Status } from "./status";
import { leaveTrial, movesOf, playsSlowGame, tryMoves, useTrial } from "./trial";
import { TrialActions } from "./trial-actions";
import { Vacations } from "./vacations";
import "./game.lazy.css";

interface BoardViewProps {
  game: Game;
  pending: Square | null;
  chat: ChatLine[];
  lines: string[];
  input: MoveInput;
  banner: Banner | null;
  InTournament: TournamentSlot;
}

/** Whether a move may come at any moment. */
function isBeingPlayed({ state, room: { settings, players } }: Game): boolean {
  if (state.status !== "playing" || isSlow(settings)) return false;
  return settings.clock !== null || Boolean(players.black?.connected && players.white?.connected);
}

/** A game that has started: lays out the board and all that surrounds it. */
export function BoardView({
  game,
  pending,
  chat,
  lines,
  input,
  banner,
  InTournament,
}: BoardViewProps): JSX.Element {
  const { state, me } = game;
  const { hints } = useStore(options);
  const intent = useStore(input.intent);
  const trial = useTrial(game);
  const positions = trial ? [...game.positions, ...trial] : game.positions;
  const history = useHistory(positions);
  const [knownLine] = useState(chat.at(-1));
  useTitle(tabTitle(game));
  useWakeLock(isBeingPlayed(game));
  useEffect(() => void (trial && input.cancel()), [trial]);

  const latest: Position =
    trial?.at(-1) ?? (pending && me && !trial ? play(state.board, me, pending) : state);
  const shown = history.past ?? latest;
  const isPast = history.ply < state.ply;
  const tried = trial?.slice(0, Math.max(0, history.ply - state.ply));
  const mover = isPast ? null : trial ? shown.turn : state.turn && me;
  const legal =
    mover && (trial ? legalMoves(shown.board, mover) : state.turn === me && !pending && state.legal);
  const discs = countDiscs(shown.board);
  const bottom = me ?? game.room.settings.first;

  function tryMove(square: Square): void {
    const next = afterTap(shown, square);
    if (!next?.last) return;
    tryMoves(game, movesOf([...(tried ?? []), next]));
    announce(
      sentences(t("play.tried"), moveInWords(next.last), next.passed && passInWords(next.passed, null)),
    );
  }

  function onSelect(square: Square): void {
    if (!isPast && trial) tryMove(square);
    else if (!isPast) {
      input.tap(square);
      // A double tap would choose the move and confirm it.
      if (isSlow(game.room.settings) && input.intent.value) ignoreSecondTap();
    } else if (state.turn) {
      history.show(state.ply);
      ignoreSecondTap();
    } else showToast(t("play.over_try_review"));
  }

  useHistoryKeys(history, (key, target) => {
    if (key === "Escape" && trial) leaveTrial();
    else if (key === "Escape") input.cancel();
    else if (key === "s" && target.dataset.square)
      announce(sentences(trial && t("play.trial_on"), situation(game), clocksInWords(game)));
    else return false;
    return true;
  });

  return (
    <GameLayout kind={trial ? "trial" : undefined}>
      <h1 class="unseen">
        {t("play.heading", { white: playerName(game, "white"), black: playerName(game, "black") })}
      </h1>
      <PlayerBar game={game} color={opponent(bottom)} discs={discs} place="top" />
      <div class={isPast && state.turn ? "board-area in-past" : "board-area"}>
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={(hints && legal) || []}
          mover={mover}
          intent={intent && !isPast ? { square: intent.square, label: t(`square.${intent.kind}`) } : null}
          onSelect={onSelect}
        />
        {banner && !isPast && !trial && (
          // Screen readers have heard this already.
          <p class={`banner ${banner.kind}`} aria-hidden="true">
            <strong>{banner.title}</strong> {banner.detail}
          </p>
        )}
      </div>
      <PlayerBar game={game} color={bottom} discs={discs} place="bottom" />
      <Status game={game} pending={pending} input={input} history={history} trying={trial && shown}>
        {tried ? (
          <TrialActions game={game} tried={tried} lines={lines} input={input} />
        ) : (
          <Actions game={game} past={history.past} pending={pending} InTournament={InTournament} />
        )}
      </Status>
      <MoveList positions={positions} first={game.room.settings.first} history={history} played={state.ply} />
      <div class="side">
        {state.status === "playing" && <SecondSeat room={game.room} />}
        {state.status === "playing" && isSlow(game.room.settings) && <Vacations game={game} />}
        {playsSlowGame(game) && !game.room.settings.computer && <Lines game={game} lines={lines} />}
        <GameInfo game={game} chat={chat} ply={Math.min(history.ply, state.ply)} />
        <Chat game={game} lines={chat} known={knownLine} />
      </div>
    </GameLayout>
  );
}
