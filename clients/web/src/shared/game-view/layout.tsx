import type { ComponentChildren, JSX } from "preact";
import { useHolding } from "../../lib/store";
import { pageKind } from "../../ui/page";

/** The grid of layout.css, for every page with a large board. */
export function GameLayout({ kind, children }: { kind?: string; children: ComponentChildren }): JSX.Element {
  useHolding(pageKind, "game");
  return <div class={kind ? `game ${kind}` : "game"}>{children}</div>;
}
