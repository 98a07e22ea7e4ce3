import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { t } from "../../../i18n/t";
import { gameOnScreen, ownGames } from "../../../shared/followed-games";
import type { Game } from "../../../shared/game";
import { ignoreAnyTap } from "../../../ui/tap-shield";
import type { Followed } from "../use-tournament";
import { ownPlacing, PauseButton, Prospect, placeInWords, TimeLeft } from "./own-place";
import "./bar.lazy.css";

const isOnIn = (games: Game[]): boolean =>
  games.some(({ room, state }) => room.game === gameOnScreen.value && state.turn);

/** A tap that is on its way when the game ends would land on a link, and lead away from the next game. */
function shieldTheEnding(now: Game[], before: Game[]): void {
  if (isOnIn(before) && !isOnIn(now)) ignoreAnyTap();
}

/** An arena's time and the viewer's place in it, beside one of its games. */
export function ArenaBar({
  followed,
  isBetweenGames,
}: {
  followed: Followed;
  isBetweenGames?: boolean;
}): JSX.Element | null {
  const { state } = followed;
  const placing = ownPlacing(followed);
  const isOn = state.status === "playing";
  useEffect(() => ownGames.subscribe(shieldTheEnding), []);
  if (isBetweenGames && !isOn && !placing) return null;
  return (
    <div class="prompt arena-bar">
      <p>
        <TimeLeft followed={followed} />
        {placing && <span>{placeInWords(placing, state)}</span>}
        {placing && isBetweenGames && <Prospect followed={followed} placing={placing} />}
        {!isBetweenGames && !isOn && <span role="status">{t("place.too_late")}</span>}
        {!isBetweenGames && isOn && placing?.withdrawn && <span role="status">{t("place.no_more")}</span>}
      </p>
      {placing && isOn && <PauseButton state={state} placing={placing} />}
    </div>
  );
}
