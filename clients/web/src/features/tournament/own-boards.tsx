import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { Player, TournamentCode } from "../../net/messages";
import { GameCards } from "../../shared/player/game-cards";
import { useOwnGames } from "../../shared/use-own-games";

/** The player's unfinished games of a tournament that plays all its rounds at once, those that wait for them first. */
export function OwnBoards({
  tournament,
  player,
}: {
  tournament: TournamentCode;
  player: Player;
}): JSX.Element | null {
  const waiting = useOwnGames({ my_turn: true }) ?? [];
  const others = useOwnGames({ limit: 100 })?.filter(
    ({ game }) => !waiting.some((each) => each.game === game),
  );
  const games = [...waiting, ...(others ?? [])].filter(({ settings }) => settings.tournament === tournament);
  if (games.length === 0) return null;
  return (
    <section class="wide" aria-label={t("tournament.your_games")}>
      <h2>{t("tournament.your_games")}</h2>
      <GameCards games={games} player={player} />
    </section>
  );
}
