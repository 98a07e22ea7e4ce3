import type { Position } from "../../board/rules";
import type { Instant } from "../../lib/time";
import type { Refusal } from "../../net/connection";
import type { ChatLine, Color, RoomMessage, Square, StateMessage } from "../../net/messages";

/** A game's latest `room` and `state` messages, with the times at which they arrived. */
export interface Game {
  room: RoomMessage;
  roomAt: Instant;
  state: StateMessage;
  stateAt: Instant;
  /** Indexed by ply. */
  positions: Position[];
  /** Null for a spectator. */
  me: Color | null;
}

export interface GameSnapshot {
  game: Game | null;
  /** Our move, shown but not yet confirmed. Its version makes it safe to send any number of times. */
  pending: { square: Square; version: number } | null;
  chat: ChatLine[];
  /** Why the game cannot be shown. */
  refusal: Refusal | null;
}
