// The second tap of a double tap lands on whatever the first one has put under the finger. So after a tap on a
// control, a small invisible shield covers that spot for a moment. Controls that are meant to be tapped
// repeatedly say so with `data-repeats`, on themselves or around them.
import type { JSX } from "preact";
import { Store, useStore } from "../lib/store";

export const DOUBLE_TAP_MS = 500;

const shield = new Store<Record<string, number | string> | null>(null);
let lastTap = { left: 0, top: 0 };
let timer = 0;

function cover(area: Record<string, number | string>): void {
  shield.set(area);
  clearTimeout(timer);
  timer = setTimeout(() => shield.set(null), DOUBLE_TAP_MS);
}

export const ignoreSecondTap = (): void => cover(lastTap);

/** For a page that comes by itself: a tap that is on its way was meant for the one before. */
export const ignoreAnyTap = (): void => cover({ left: 0, top: 0, width: "100%", height: "100%", margin: 0 });

function onClick({ detail, target }: MouseEvent): void {
  const control = (target as Element).closest("a, button, summary, label:not(.field)");
  // A key also clicks, but counts no taps.
  if (detail > 0 && control && !control.closest("[data-repeats]")) ignoreSecondTap();
}

addEventListener(
  "pointerdown",
  (event) => {
    lastTap = { left: event.clientX, top: event.clientY };
  },
  true,
);
addEventListener("click", onClick, true);

/** The page has one, and so has each dialog, since nothing outside a modal dialog can be tapped. */
export function TapShield(): JSX.Element | null {
  const at = useStore(shield);
  // Pressing it must not take the focus away.
  return (
    at && (
      <div class="tap-shield" aria-hidden="true" style={at} onMouseDown={(event) => event.preventDefault()} />
    )
  );
}
