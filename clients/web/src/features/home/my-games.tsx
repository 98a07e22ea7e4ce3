import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../i18n/format";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";

import { connection } from "../../net/connection";
import type { Player, Summary } from "../../net/messages";
import { useLaterPages, useQuery } from "../../net/use-query";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import { colorOf, GameCards } from "../../shared/player/game-cards";
import { ending, isAmong, markSeen, type News, seen } from "../../shared/seen";

import { useOwnGames } from "../../shared/use-own-games";
import { showError } from "../../ui/notices";

const MAX_UNFINISHED = 100;
const WAITING_AT_FIRST = 6;
const UNFINISHED_AT_FIRST = 3;
const RECENT_PAGE = 6;

interface GamesProps {
  games: Summary[];
  player: Player;
}

/** The first few, and a button for the rest. */
function FirstGames({ games, player, count }: GamesProps & { count: number }): JSX.Element {
  const [all, setAll] = useState(false);
  return (
    <>
      <GameCards games={all ? games : games.slice(0, count)} player={player} />
      {!all && games.length > count && (
        <button type="button" onClick={() => setAll(true)}>
          {t("home.show_all", { count: games.length })}
        </button>
      )}
    </>
  );
}

/** The games in which it is the player's move, the most urgent first. They head the page. */
export const WaitingGames = (props: GamesProps): JSX.Element => (
  <section class="wide waiting-games" aria-label={t("home.your_move")}>
    <h1>
      {t("home.your_move")} <small>{formatNumber(props.games.length)}</small>
    </h1>
    <FirstGames {...props} count={WAITING_AT_FIRST} />
  </section>
);

/** The slow games that have lately ended, until they are opened or dismissed. */
export function EndedGames({ player }: { player: Player }): JSX.Element | null {
  const [list] = useQuery({ type: "list_games", slow_endings: true }, "games");
  const known = useStore(seen);
  const newsOf = (summary: Summary): News =>
    ending(summary.game, colorOf(player, summary), summary.offers?.rematch);
  const games = (list?.type === "games" ? list.games : []).filter(
    (summary) => !isAmong(known, newsOf(summary)),
  );
  if (games.length === 0) return null;
  return (
    <section class="wide" aria-label={t("home.ended")}>
      <h2>{t("home.ended")}</h2>
      <GameCards games={games} player={player} />
      <button type="button" onClick={() => games.map(newsOf).forEach(markSeen)}>
        {t("button.dismiss")}
      </button>
    </section>
  );
}

/** Those that are not among the `waiting` ones. */
export function UnfinishedGames({
  player,
  waiting,
}: {
  player: Player;
  waiting: Summary[];
}): JSX.Element | null {
  const myTurn = (summary: Summary): number => Number(summary.turn === colorOf(player, summary));
  const games = (useOwnGames({ limit: MAX_UNFINISHED }) ?? [])
    .filter(({ game }) => !waiting.some((each) => each.game === game))
    .sort((a, b) => myTurn(b) - myTurn(a));
  if (games.length === 0) return null;
  const title = t(waiting.length > 0 ? "home.other_unfinished" : "home.unfinished");
  return (
    <section class="wide" aria-label={title}>
      <h2>{title}</h2>
      <FirstGames games={games} player={player} count={UNFINISHED_AT_FIRST} />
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
