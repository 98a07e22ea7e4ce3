import type { ComponentChildren, JSX } from "preact";
import { countDiscs, type Position } from "../../board/rules";
import { colorName } from "../../board/words";
import type { Color } from "../../net/messages";

interface StaticPlayerProps {
  position: Position;
  color: Color;
  place: "top" | "bottom";
  name: string | null;
  note?: string;
  /** The game ended here, though a move is left. */
  over?: boolean;
  children?: ComponentChildren;
}

/** A player beside a game that is not being played. */
export function StaticPlayer({
  position,
  color,
  place,
  name,
  note,
  over,
  children,
}: StaticPlayerProps): JSX.Element {
  return (
    <section
      class={`player ${place}${position.turn === color && !over ? " on-turn" : ""}`}
      aria-label={colorName(color)}
    >
      <p class={`count ${color}`}>
        {countDiscs(position.board)[color]}
        <span class="unseen"> discs</span>
      </p>
      <p class="who">
        <bdi>{name ?? colorName(color)}</bdi>{" "}
        <small>{[name && colorName(color), note].filter(Boolean).join(" · ")}</small>
      </p>
      {children}
    </section>
  );
}
