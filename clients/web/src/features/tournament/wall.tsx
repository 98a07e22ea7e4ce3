import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { connection } from "../../net/connection";
import type { Pairing, StateMessage } from "../../net/messages";
import { useStayOnPage } from "../../shared/new-game/matchmaking";
import { tournamentPath } from "../../shared/paths";
import { Chip } from "../../ui/fields";
import { useBodyClass } from "../../ui/page";
import { QrCode } from "../../ui/qr-code";
import { siteAddress } from "../../ui/share-link";
import { Byes, namesIn } from "./rounds";
import { Standings } from "./standings";
import type { Followed } from "./use-tournament";
import { TournamentProgress } from "./words";

const BOARDS_A_SCREEN = 24;
const SCREEN_MS = 15_000;
const PLACES_SHOWN = 16;

/** A full-window view for a projector. It pages through boards and standings by itself. */
export function Wall({ followed }: { followed: Followed }): JSX.Element {
  useStayOnPage(true);
  useBodyClass("has-wall");
  const { state } = followed;
  const { boards, byes } = state.pairings;
  const [turns, setTurns] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTurns((count) => count + 1), SCREEN_MS);
    return () => clearInterval(timer);
  }, []);
  const screenOf = <T,>(items: T[], size: number): T[] => {
    const from = (turns % Math.ceil(items.length / size)) * size;
    return items.slice(from, from + size);
  };
  const count = Math.min(boards.length, BOARDS_A_SCREEN);
  const rows = Math.max(1, Math.round(Math.sqrt(count / 1.6)));
  const link = siteAddress() + tournamentPath(state.tournament);
  const nameOf = namesIn(state);
  return (
    <div class="wall">
      <div class="wall-head">
        <h1>
          <a href={tournamentPath(state.tournament)}>
            <bdi>{state.name}</bdi>
          </a>
        </h1>
        <TournamentProgress followed={followed} />
      </div>
      {count > 0 ? (
        <ul class="wall-boards" style={{ "--rows": rows, "--columns": Math.ceil(count / rows) }}>
          {screenOf(boards, BOARDS_A_SCREEN).map((pairing) => (
            <WallBoard key={pairing.game ?? pairing.board} pairing={pairing} nameOf={nameOf} />
          ))}
        </ul>
      ) : (
        <div class="wall-invite">
          <div class="qr">
            <QrCode text={link} />
          </div>
          <p>{link}</p>
        </div>
      )}
      <section class="card" aria-label="Standings">
        <Standings
          state={{
            ...state,
            standings:
              state.round > 0
                ? screenOf(state.standings, PLACES_SHOWN)
                : state.standings.slice(-PLACES_SHOWN),
          }}
        />
        <Byes names={byes.map(nameOf)} />
      </section>
    </div>
  );
}

function WallBoard({ pairing, nameOf }: { pairing: Pairing; nameOf: (id: string) => string }): JSX.Element {
  const { board, game, score } = pairing;
  const [state, setState] = useState<StateMessage | null>(null);
  useEffect(() => {
    if (!game) return;
    return connection.subscribe({
      request: () => ({ type: "watch", game }),
      onMessage: (message) => message.type === "state" && message.game === game && setState(message),
      leave: { type: "leave", game },
    });
  }, [game]);
  return (
    <li class={`${score ? "over" : ""} ${state ? "" : "names-only"}`}>
      <small>
        Board {board}
        {score && (pairing.forfeit ? " · forfeit" : " · final")}
      </small>
      {state && <Diagram board={state.board} last={state.last?.square} />}
      {(["black", "white"] as const).map((color) => (
        <p key={color} class={state?.turn === color ? "on-move" : undefined}>
          <Chip color={color} /> <bdi>{nameOf(pairing[color])}</bdi> <b>{(score ?? state?.discs)?.[color]}</b>
        </p>
      ))}
    </li>
  );
}
