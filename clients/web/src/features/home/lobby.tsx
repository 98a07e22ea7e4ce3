import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { gamePath } from "../../lib/paths";
import { connection } from "../../net/connection";
import type { Color, LobbyMessage, Player, Summary } from "../../net/messages";
import { Badge, Nameplate } from "../../shared/player/nameplate";
import { termsInWords } from "../../shared/words";
import { Chip } from "../../ui/fields";
import { showError } from "../../ui/notices";
import { enterGame } from "./join-by-code";

export function useLobby(switchedOn: boolean): LobbyMessage | null {
  const [lobby, setLobby] = useState<LobbyMessage | null>(null);
  useEffect(() => {
    if (!switchedOn) return;
    return connection.subscribe({
      request: () => ({ type: "watch_lobby" }),
      onMessage: (message) => message.type === "lobby" && setLobby(message),
      leave: { type: "leave_lobby" },
    });
  }, [switchedOn]);
  return switchedOn ? lobby : null;
}

const Tally = ({ shown, total }: { shown: number; total: number }): JSX.Element | null =>
  total > 0 ? <small>{shown < total ? `${shown} of ${total}` : total}</small> : null;

export function OpenGames({ lobby, player }: { lobby: LobbyMessage; player: Player | null }): JSX.Element {
  return (
    <section class="card stack open-games" aria-label="Open games">
      <h2>
        Open games <Tally shown={lobby.open.length} total={lobby.open_total} />
      </h2>
      {lobby.open.length === 0 ? (
        <p class="empty">Nobody is waiting just now. Create a public game, and it appears here.</p>
      ) : (
        <ul>
          {lobby.open.map((summary) => (
            <OpenGame key={summary.game} summary={summary} player={player} />
          ))}
        </ul>
      )}
    </section>
  );
}

function OpenGame({ summary, player }: { summary: Summary; player: Player | null }): JSX.Element {
  const { game, players, settings } = summary;
  const free: Color = players.white ? "black" : "white";
  const host = players[opponent(free)];

  async function join(): Promise<void> {
    showError(await enterGame(game));
  }

  return (
    <li>
      <p class="who">
        {host && <Nameplate player={host} />}{" "}
        <small>
          {termsInWords(settings)}
          {settings.position && " · set-up position"}
        </small>
      </p>
      {host?.id === player?.id ? (
        <a class="button" href={gamePath(game)}>
          Your game
        </a>
      ) : (
        <button type="button" aria-label={`Play ${colorName(free)} against ${host?.name}`} onClick={join}>
          <Chip color={free} /> Play {colorName(free)}
        </button>
      )}
    </li>
  );
}

export function LiveGames({ lobby }: { lobby: LobbyMessage }): JSX.Element {
  return (
    <section class="wide" aria-label="Live games">
      <h2>
        Live games <Tally shown={lobby.live.length} total={lobby.live_total} />
      </h2>
      {lobby.live.length === 0 ? (
        <p class="muted">No public game is being played just now.</p>
      ) : (
        <LiveBoards games={lobby.live} />
      )}
      {lobby.live.length < lobby.live_total && (
        <a class="button" href="/games">
          All public games
        </a>
      )}
    </section>
  );
}

export const LiveBoards = ({ games }: { games: Summary[] }): JSX.Element => (
  <ul class="live-games">
    {games.map(({ game, board, players, discs }) => (
      <li key={game}>
        <a href={gamePath(game)}>
          <Diagram board={board} />
          {(["white", "black"] as const).map((color) => (
            <p key={color}>
              <Chip color={color} /> <bdi>{players[color]?.name}</bdi>{" "}
              {players[color] && <Badge player={players[color]} />}
              <b>{discs[color]}</b>
            </p>
          ))}
        </a>
      </li>
    ))}
  </ul>
);
