import type { ComponentChildren, JSX } from "preact";
import { useBodyClass } from "../../ui/page";

/** The grid of layout.css, for every page with a large board. */
export function GameLayout({ kind, children }: { kind?: string; children: ComponentChildren }): JSX.Element {
  useBodyClass("has-game");
  return <div class={kind ? `game ${kind}` : "game"}>{children}</div>;
}
