import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { GamesMessage, ListGamesRequest, Player, Summary } from "../../net/messages";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import { colorOf, GameCards } from "../../shared/player/game-cards";
import { request } from "../../ui/notices";

const MAX_UNFINISHED = 100;
const UNFINISHED_AT_FIRST = 3;
const RECENT_PAGE = 6;
const REFRESH_MS = 15_000;

const subscribeToGames = (list: ListGamesRequest, onPage: (page: GamesMessage) => void): (() => void) =>
  connection.subscribe({
    request: () => list,
    onMessage: (message) =>
      message.type === "games" && message.finished === (list.finished ?? false) && onPage(message),
  });

export function UnfinishedGames({ player }: { player: Player }): JSX.Element | null {
  const [games, setGames] = useState<Summary[]>([]);
  const [all, setAll] = useState(false);
  useEffect(() => {
    const list = { type: "list_games", limit: MAX_UNFINISHED } as const;
    const unsubscribe = subscribeToGames(list, (page) => setGames(page.games));
    // Polled: the server pushes only followed games, and following one would show the player as present.
    const refresh = (): unknown => !document.hidden && connection.online && connection.ask(list);
    const timer = setInterval(refresh, REFRESH_MS);
    document.addEventListener("visibilitychange", refresh);
    return () => {
      unsubscribe();
      clearInterval(timer);
      document.removeEventListener("visibilitychange", refresh);
    };
  }, []);
  if (games.length === 0) return null;
  const myTurn = (summary: Summary): number => Number(summary.turn === colorOf(player, summary));
  const shown = [...games]
    .sort((a, b) => myTurn(b) - myTurn(a))
    .slice(0, all ? undefined : UNFINISHED_AT_FIRST);
  return (
    <section class="wide" aria-label="Your unfinished games">
      <h2>Your unfinished games</h2>
      <GameCards games={shown} player={player} />
      {shown.length < games.length && (
        <button type="button" onClick={() => setAll(true)}>
          Show all {games.length}
        </button>
      )}
    </section>
  );
}

export function RecentGames({ player }: { player: Player }): JSX.Element | null {
  const [games, setGames] = useState<Summary[]>([]);
  const [next, setNext] = useState<string | null>(null);
  const { site } = useStore(connection.session);
  const list = { type: "list_games", finished: true, limit: RECENT_PAGE } as const;
  useEffect(() => {
    return subscribeToGames(list, (page) => {
      // The first page comes again after each reconnection.
      const isNew = ({ game }: Summary): boolean => !page.games.some((other) => other.game === game);
      setGames((earlier) =>
        [...earlier.filter(isNew), ...page.games].sort((a, b) => b.updated_at - a.updated_at),
      );
      setNext(page.next);
    });
  }, []);
  if (games.length === 0) return null;
  return (
    <section class="wide" aria-label="Your recent games">
      <h2>Your recent games</h2>
      <GameCards games={games} player={player} />
      <div class="buttons">
        {next && (
          <button type="button" onClick={() => request({ ...list, before: next })}>
            Show older games
          </button>
        )}
        {site?.review && (
          <a class="button" href="/retry">
            Retry your mistakes
          </a>
        )}
        <ExportButton
          name="othello-games"
          scope="all"
          turnable
          write={(style) => fetchExport("me/games", style)}
        >
          Download all
        </ExportButton>
      </div>
    </section>
  );
}
