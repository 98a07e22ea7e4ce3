import { opponent, type Position } from "../board/rules";
import { colorName } from "../board/words";
import { shownName } from "../i18n/names";
import { t } from "../i18n/t";
import type { Instant } from "../lib/time";
import type { Refusal } from "../net/connection";
import type { ChatLine, Color, OfferKind, RoomMessage, Square, StateMessage } from "../net/messages";
import { outcomeFor, withHow } from "./words";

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
  /** Our conditional moves, each line from the present position. */
  lines: string[];
  /** Why the game cannot be shown. */
  refusal: Refusal | null;
}

export function playerName({ room }: Game, color: Color): string {
  const player = room.players[color];
  return player ? shownName(player) : colorName(color);
}

/** Only for a game in which the viewer has a seat. */
export const opponentName = (game: Game): string => playerName(game, opponent(game.me ?? "white"));

export const hasMoved = ({ room, positions }: Game, color: Color): boolean =>
  positions.slice(room.settings.opening_plies + 1).some(({ last }) => last?.color === color);

export const OFFER_KINDS: OfferKind[] = ["draw", "takeback", "rematch"];

/** The offer that waits for the viewer's answer. */
export const offerTo = ({ room, me }: Game): OfferKind | undefined =>
  OFFER_KINDS.find((kind) => me && room.offers[kind] === opponent(me));

/** "You lose on time", for a game that is over. */
export const endingInBrief = ({ state: { result, discs }, me }: Game): string =>
  result ? withHow(outcomeFor(result, me), result, discs, me ?? "black") : t("result.aborted");
