import type { ComponentType, JSX } from "preact";
import { useState } from "preact/hooks";
import { opponent, type Position } from "../../board/rules";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, OfferKind } from "../../net/messages";
import { PlayFromHere } from "../../shared/new-game/play-from-here";
import { gamePath, reviewPath } from "../../shared/paths";
import { Confirm } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { request } from "../../ui/notices";
import type { Game } from "./game";

/** Shown under a tournament game that has ended. `plays` says whether the viewer had a seat in it. */
export type TournamentSlot = ComponentType<{ code: string; plays: boolean }>;

interface ActionsProps {
  game: Game;
  /** The position on the board, if the viewer has stepped back. */
  past: Position | null;
  BetweenGames: TournamentSlot;
}

const offer =
  ({ room }: Game, kind: OfferKind) =>
  (): Promise<boolean> =>
    request({ type: "offer", game: room.game, kind });

/** The buttons under the status: during the game for its players, and after it for everyone. */
export function Actions({ game, past, BetweenGames }: ActionsProps): JSX.Element | null {
  const { room, state, me } = game;
  const { site } = useStore(connection.session);
  if (state.status === "playing") return me && <PlayingActions game={game} me={me} />;
  const { tournament } = room.settings;
  return (
    <div class="buttons">
      {tournament && <BetweenGames code={tournament} plays={me !== null} />}
      {room.rematch && (
        <a class="button primary" href={gamePath(room.rematch)}>
          {me ? "Go to the rematch" : "Watch the rematch"}
        </a>
      )}
      {me && state.result && !tournament && !room.rematch && !room.offers.rematch && (
        <button type="button" class="primary" onClick={offer(game, "rematch")}>
          Rematch
        </button>
      )}
      {site?.review && state.result && state.ply > 0 && (
        <a class="button" href={reviewPath(room.game)}>
          Review
        </a>
      )}
      {past ? (
        <PlayFromHere position={past} />
      ) : (
        !tournament && (
          <a class="button" href="/">
            New game
          </a>
        )
      )}
    </div>
  );
}

function PlayingActions({ game, me }: { game: Game; me: Color }): JSX.Element {
  const { room, positions } = game;
  const [ending, setEnding] = useState<"resign" | "abort" | null>(null);
  const hasMoved = (color: Color): boolean =>
    positions.slice(room.settings.opening_plies + 1).some(({ last }) => last?.color === color);
  const underWay = room.settings.tournament !== null || (hasMoved(me) && hasMoved(opponent(me)));
  return (
    <div class="buttons actions">
      {!room.settings.rated && !room.settings.tournament && (
        <button
          type="button"
          disabled={!hasMoved(me) || room.offers.takeback !== null}
          onClick={offer(game, "takeback")}
        >
          <Icon name="undo" /> Takeback
        </button>
      )}
      {!room.settings.computer && (
        <button type="button" disabled={room.offers.draw !== null} onClick={offer(game, "draw")}>
          <Icon name="equal" /> Draw
        </button>
      )}
      <button type="button" aria-haspopup="dialog" onClick={() => setEnding(underWay ? "resign" : "abort")}>
        <Icon name={underWay ? "flag" : "close"} /> {underWay ? "Resign" : "Abort"}
      </button>
      {ending && (
        <Confirm
          title={ending === "resign" ? "Resign this game?" : "Abort this game?"}
          action={ending === "resign" ? "Resign" : "Abort"}
          onConfirm={() => request({ type: ending, game: room.game })}
          onClose={() => setEnding(null)}
        >
          {ending === "resign" ? "Your opponent wins at once." : "It ends without a result."}
        </Confirm>
      )}
    </div>
  );
}
