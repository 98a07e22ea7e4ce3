// An installed site has no button to reload it, and may stay open for weeks. So a page that finds the server
// upgraded reloads by itself, at a moment when that costs the player nothing.
import { onReturn } from "../../lib/lifecycle";
import { path } from "../../lib/router";
import { connection } from "../../net/connection";
import { gameOnScreen, ownGames } from "../../shared/followed-games";
import { challenges, seeking } from "../../shared/pairings";
import { isSlow } from "../../shared/slow";
import { hasUnfinishedInput, isPressing, ownGameOnScreen } from "./place";

let isOutdated = false;
/** Whether the player has done anything on this page, which may then hold what a reload would lose. */
let isTouched = true;

/** The names of the page's script and style, which hold hashes of all the client's code and words. */
const ownFiles = (): string[] =>
  [...document.querySelectorAll("script[src^='/assets/'], link[rel=stylesheet][href^='/assets/']")].flatMap(
    (each) => each.getAttribute("src") ?? each.getAttribute("href") ?? [],
  );

/** Whether the player is in a live game, or about to be. */
const isEngaged = (): boolean =>
  ownGames.value.some(isPressing) || !!seeking.value || challenges.value.some(({ terms }) => !isSlow(terms));

function reloadIfHarmless(): void {
  if (!isOutdated || !connection.online || isTouched) return;
  if (!hasUnfinishedInput() && !isEngaged() && !document.fullscreenElement) location.reload();
}

async function check(): Promise<void> {
  try {
    const response = await fetch("/", { cache: "no-cache" });
    // A page of somebody else's, such as a hotel's login, names no such files.
    const files: string[] | null = (await response.text()).match(/\/assets\/[^"]+/g);
    if (response.ok && files) isOutdated = ownFiles().some((file) => !files.includes(file));
  } catch {}
  reloadIfHarmless();
}

/** The home page keeps nothing. Nor does a game's, unless a move may be chosen or on its way. */
function keepsNothing(): boolean {
  const game = ownGameOnScreen();
  return path.value === "/" || (gameOnScreen.value !== null && (!game || game.state.turn !== game.me));
}

export function followUpgrades(): void {
  isTouched = navigator.userActivation?.hasBeenActive ?? true;
  for (const type of ["pointerdown", "keydown"]) {
    addEventListener(
      type,
      () => {
        isTouched = true;
      },
      true,
    );
  }
  path.subscribe(() => {
    isTouched = false;
    // Once the new page has taken the place of the old.
    setTimeout(reloadIfHarmless);
  });
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden) return;
    if (keepsNothing()) isTouched = false;
    reloadIfHarmless();
  });
  // A page that has only just loaded is not checked, so two versions behind one address cause no loop.
  let isFirst = !connection.session.value.player;
  connection.listen(({ type }) => {
    if (type !== "welcome") return;
    if (!isFirst) check();
    isFirst = false;
  });
  onReturn(check);
}
