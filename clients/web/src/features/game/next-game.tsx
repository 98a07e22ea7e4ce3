import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import type { Game } from "../../shared/game";
import { isSlow } from "../../shared/slow";
import { useOwnGames } from "../../shared/use-own-games";

/** Whether the player has nothing to do here just now, and no clock that would mind their leaving. */
export const canMoveOn = ({ me, state, room: { settings } }: Game): boolean =>
  me !== null && state.turn !== me && (isSlow(settings) || (!settings.clock && !settings.computer));

/** Leads to the most urgent other game in which it is the player's move, if there is one. */
export function NextGame({ game: { room } }: { game: Game }): JSX.Element | null {
  const others = useOwnGames({ my_turn: true })?.filter(({ game }) => game !== room.game);
  if (!others?.[0]) return null;
  return (
    <a class="button primary" href={gamePath(others[0].game)}>
      {t("play.next_game", { count: others.length })}
    </a>
  );
}
