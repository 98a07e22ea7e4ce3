import type { ComponentChildren, JSX } from "preact";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import type { Color } from "../../net/messages";

interface PlayerPanelProps {
  color: Color;
  place: "top" | "bottom";
  discs: number;
  onTurn: boolean;
  children: ComponentChildren;
}

/** One side's disc count, followed by `children`: a name, and perhaps a clock. */
export function PlayerPanel({ color, place, discs, onTurn, children }: PlayerPanelProps): JSX.Element {
  return (
    <section class={`player ${place}${onTurn ? " on-turn" : ""}`} aria-label={colorName(color)}>
      <p class={`count ${color}`}>
        <span aria-hidden="true">{discs}</span>
        <span class="unseen">{t("board.discs", { count: discs })}</span>
      </p>
      {children}
    </section>
  );
}
