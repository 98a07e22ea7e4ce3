import type { ComponentChildren, JSX } from "preact";
import type { Position } from "../../board/rules";
import { countDiscs } from "../../board/rules";
import { colorName } from "../../board/words";
import { facts } from "../../i18n/t";
import type { Color } from "../../net/messages";
import { PlayerPanel } from "./player-panel";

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

/** A player's panel in a replay, review or puzzle. */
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
    <PlayerPanel
      color={color}
      place={place}
      discs={countDiscs(position.board)[color]}
      onTurn={position.turn === color && !over}
    >
      <p class="who">
        <bdi>{name ?? colorName(color)}</bdi> <small>{facts(name && colorName(color), note)}</small>
      </p>
      {children}
    </PlayerPanel>
  );
}
