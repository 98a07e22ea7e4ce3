import { connection } from "../net/connection";
import type { Color, RoomMessage } from "../net/messages";

/** The colour that the present player has in a game; null for a spectator. */
export function ownColor({ players }: RoomMessage): Color | null {
  const id = connection.session.value.player?.id;
  return (["white", "black"] as const).find((color) => id && players[color]?.id === id) ?? null;
}
