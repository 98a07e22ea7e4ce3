import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player, Summary } from "../../net/messages";
import { useLaterPages, useQuery } from "../../net/use-query";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import { ownGames } from "../../shared/followed-games";
import type { Game } from "../../shared/game";
import { colorOf, GameCards } from "../../shared/player/game-cards";
import { showError } from "../../ui/notices";

const MAX_UNFINISHED = 100;
const UNFINISHED_AT_FIRST = 3;
const RECENT_PAGE = 6;
const REFRESH_MS = 15_000;

const movesIn = (games: Game[]): string => games.map(({ state }) => state.game + state.version).join();

export function UnfinishedGames({ player }: { player: Player }): JSX.Element | null {
  const [list, reload] = useQuery({ type: "list_games", limit: MAX_UNFINISHED }, "games", REFRESH_MS);
  const games = list?.type === "games" ? list.games : [];
  const [all, setAll] = useState(false);
  useEffect(() => ownGames.subscribe((now, before) => movesIn(now) !== movesIn(before) && reload()), []);

  if (games.length === 0) return null;
  const myTurn = (summary: Summary): number => Number(summary.turn === colorOf(player, summary));
  const shown = [...games]
    .sort((a, b) => myTurn(b) - myTurn(a))
    .slice(0, all ? undefined : UNFINISHED_AT_FIRST);
  return (
    <section class="wide" aria-label={t("home.unfinished")}>
      <h2>{t("home.unfinished")}</h2>
      <GameCards games={shown} player={player} />
      {shown.length < games.length && (
        <button type="button" onClick={() => setAll(true)}>
          {t("home.show_all", { count: games.length })}
        </button>
      )}
    </section>
  );
}

export function RecentGames({ player }: { player: Player }): JSX.Element | null {
  const { site } = useStore(connection.session);
  const list = { type: "list_games", finished: true, limit: RECENT_PAGE } as const;
  const [first] = useQuery(list, "games");
  const [games, more] = useLaterPages(list, first?.type === "games" ? first : null);
  if (games.length === 0) return null;
  return (
    <section class="wide" aria-label={t("home.recent")}>
      <h2>{t("home.recent")}</h2>
      <GameCards games={games} player={player} />
      <div class="buttons">
        {more && (
          <button type="button" onClick={() => more().then(showError)}>
            {t("button.older_games")}
          </button>
        )}
        {site?.review && (
          <a class="button" href="/retry">
            {t("game.retry")}
          </a>
        )}
        <ExportButton
          name="othello-games"
          scope="all"
          turnable
          write={(style) => fetchExport("me/games", style)}
        >
          {t("home.download_all")}
        </ExportButton>
      </div>
    </section>
  );
}
