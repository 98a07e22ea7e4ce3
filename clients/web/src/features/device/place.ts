// Where the player is in this window, and what leaving would cost them.
import { gamePath } from "../../lib/paths";
import { path } from "../../lib/router";
import { gameOnScreen, isLive, ownGames } from "../../shared/followed-games";
import type { Game } from "../../shared/game";
import { isSlow } from "../../shared/slow";

/** Whether the player cannot look away from it for long. */
export const isPressing = (game: Game): boolean => isLive(game) && !isSlow(game.room.settings);

export const ownGameOnScreen = (): Game | undefined =>
  ownGames.value.find(({ room }) => room.game === gameOnScreen.value);

/** As a notification would name it: a game's code can be written in several ways. */
export const shownPath = (): string => (gameOnScreen.value ? gamePath(gameOnScreen.value) : path.value);

const edited = new WeakSet<EventTarget>();
addEventListener("input", ({ target }) => target && edited.add(target), true);

/** Whether a dialog is open, or something has been typed and not sent. */
export function hasUnfinishedInput(): boolean {
  const fields = document.querySelectorAll<HTMLInputElement>(
    "textarea, input:not([type=checkbox], [type=radio])",
  );
  return (
    !!document.querySelector("dialog[open]") || [...fields].some((each) => edited.has(each) && each.value)
  );
}
