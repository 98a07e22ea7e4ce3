import type { ComponentType, JSX } from "preact";
import { opponent, type Position } from "../../board/rules";
import { t } from "../../i18n/t";
import { gamePath, reviewPath } from "../../lib/paths";
import { address } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, OfferKind, Square } from "../../net/messages";
import { type Game, hasMoved } from "../../shared/game";
import { PlayFromHere } from "../../shared/new-game/play-from-here";
import { isSlow } from "../../shared/slow";
import { confirm } from "../../ui/confirm";
import { Icon } from "../../ui/icon";
import { request } from "../../ui/notices";
import { canMoveOn, NextGame } from "./next-game";
import { enterTrial, playsSlowGame } from "./trial";

/** Shown under a tournament game: to its players while it is live, and to everyone once it has ended. */
export type TournamentSlot = ComponentType<{ code: string; isOver?: boolean }>;

interface ActionsProps {
  game: Game;
  /** The position on the board, if the viewer has stepped back. */
  past: Position | null;
  pending: Square | null;
  InTournament: TournamentSlot;
}

const offer =
  ({ room }: Game, kind: OfferKind) =>
  (): Promise<boolean> =>
    request({ type: "offer", game: room.game, kind });

/** The buttons under the status: during the game for its players, and after it for everyone. */
export function Actions({ game, past, pending, InTournament }: ActionsProps): JSX.Element | null {
  const { room, state, me } = game;
  const { site } = useStore(connection.session);
  const { tournament } = room.settings;
  if (state.status === "playing") {
    return (
      me && (
        <>
          {playsSlowGame(game) && (
            <button type="button" disabled={pending !== null} onClick={() => enterTrial(game)}>
              <Icon name="pencil" /> {t("play.try")}
            </button>
          )}
          <PlayingActions game={game} me={me} />
          {tournament && !isSlow(room.settings) && <InTournament code={tournament} />}
        </>
      )
    );
  }
  return (
    <div class="buttons">
      {tournament && <InTournament code={tournament} isOver />}
      {room.rematch && (
        <a class="button primary" href={gamePath(room.rematch)}>
          {me ? t("play.go_to_rematch") : t("play.watch_rematch")}
        </a>
      )}
      {me && state.result && !tournament && !room.rematch && !room.offers.rematch && (
        <button type="button" class="primary" onClick={offer(game, "rematch")}>
          {t("play.rematch")}
        </button>
      )}
      {site?.review && state.result && state.ply > 0 && (
        <a class="button" href={reviewPath(room.game) + address.value.search}>
          {t("game.review")}
        </a>
      )}
      {!tournament && (
        <a class="button" href="/">
          {t("game.new")}
        </a>
      )}
      {canMoveOn(game) && <NextGame game={game} />}
      {past && <PlayFromHere position={past} />}
    </div>
  );
}

function PlayingActions({ game, me }: { game: Game; me: Color }): JSX.Element {
  const { room } = game;
  const underWay = room.settings.tournament !== null || (hasMoved(game, me) && hasMoved(game, opponent(me)));

  async function end(): Promise<void> {
    const type = underWay ? "resign" : "abort";
    if (
      await confirm({
        title: t(`play.${type}_question`),
        text: t(`play.${type}_text`),
        action: t(`play.${type}`),
      })
    )
      request({ type, game: room.game });
  }

  return (
    <div class="buttons actions">
      {!room.settings.rated && !room.settings.tournament && (
        <button
          type="button"
          disabled={!hasMoved(game, me) || room.offers.takeback !== null}
          onClick={offer(game, "takeback")}
        >
          <Icon name="undo" /> {t("play.takeback")}
        </button>
      )}
      {!room.settings.computer && (
        <button type="button" disabled={room.offers.draw !== null} onClick={offer(game, "draw")}>
          <Icon name="equal" /> {t("play.draw")}
        </button>
      )}
      <button type="button" aria-haspopup="dialog" onClick={end}>
        <Icon name={underWay ? "flag" : "close"} /> {underWay ? t("play.resign") : t("play.abort")}
      </button>
    </div>
  );
}
