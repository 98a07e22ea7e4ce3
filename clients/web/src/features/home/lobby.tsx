import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { formatNumber } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { facts, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { connection } from "../../net/connection";
import type { Color, LobbyMessage, Player, Summary } from "../../net/messages";
import { Badge, Nameplate } from "../../shared/player/nameplate";
import { isSlow } from "../../shared/slow";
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
  total > 0 ? (
    <small>{shown < total ? t("home.shown_of", { shown, total }) : formatNumber(total)}</small>
  ) : null;

export function OpenGames({ lobby, player }: { lobby: LobbyMessage; player: Player | null }): JSX.Element {
  return (
    <section class="card stack open-games" aria-label={t("home.open_games")}>
      <h2>
        {t("home.open_games")} <Tally shown={lobby.open.length} total={lobby.open_total} />
      </h2>
      {lobby.open.length === 0 ? (
        <p class="empty">{t("home.nobody_waits")}</p>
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
        {host && <Nameplate player={host} slow={isSlow(settings)} />}{" "}
        <small>{facts(termsInWords(settings), settings.position && t("home.set_up"))}</small>
      </p>
      {host?.id === player?.id ? (
        <a class="button" href={gamePath(game)}>
          {t("home.your_game")}
        </a>
      ) : (
        <button
          type="button"
          aria-label={t("home.play_against", { color: colorName(free), name: host ? shownName(host) : "" })}
          onClick={join}
        >
          <Chip color={free} /> {t("home.play_color", { color: colorName(free) })}
        </button>
      )}
    </li>
  );
}

export function LiveGames({ lobby }: { lobby: LobbyMessage }): JSX.Element {
  return (
    <section class="wide" aria-label={t("home.live_games")}>
      <h2>
        {t("home.live_games")} <Tally shown={lobby.live.length} total={lobby.live_total} />
      </h2>
      {lobby.live.length === 0 ? (
        <p class="empty">{t("home.no_live_game")}</p>
      ) : (
        <LiveBoards games={lobby.live} />
      )}
      {/* Slow games are only there. */}
      <a class="button" href="/games">
        {t("home.all_public")}
      </a>
    </section>
  );
}

export const LiveBoards = ({ games }: { games: Summary[] }): JSX.Element => (
  <ul class="live-games">
    {games.map(({ game, board, players, discs, settings }) => (
      <li key={game}>
        <a href={gamePath(game)}>
          <Diagram board={board} />
          {(["white", "black"] as const).map((color) => (
            <p key={color}>
              <Chip color={color} /> <bdi>{players[color] && shownName(players[color])}</bdi>{" "}
              {players[color] && <Badge player={players[color]} slow={isSlow(settings)} />}
              <b>{discs[color]}</b>
            </p>
          ))}
        </a>
      </li>
    ))}
  </ul>
);
