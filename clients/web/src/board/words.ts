// Colours, counts and moves as players read and hear them.

import { counted } from "../lib/text";
import type { Board, Color, Counts, Square } from "../net/messages";
import type { Move } from "./rules";
import { discAt, flips, opponent } from "./rules";

export const colorName = (color: Color): string => (color === "white" ? "White" : "Black");

export const countsInWords = ({ white, black }: Counts): string => `White ${white}, Black ${black}`;

export const moveInWords = ({ color, square, flipped }: Move): string =>
  `${colorName(color)} plays ${square}, flipping ${counted(flipped.length, "disc")}: ${flipped.join(", ")}.`;

export function passInWords(passed: Color, me: Color | null): string {
  if (passed === me) return `You have no legal move and pass. ${colorName(opponent(passed))} plays again.`;
  const again = me ? "You play" : `${colorName(opponent(passed))} plays`;
  return `${colorName(passed)} has no legal move and passes. ${again} again.`;
}

/** Why `color` cannot play there; null if it can. */
export function whyIllegal(board: Board, color: Color, square: Square): string | null {
  if (discAt(board, square)) return `${square} is taken.`;
  if (flips(board, color, square).length > 0) return null;
  return `${square} flips no disc: a move must trap ${opponent(color)} discs against a ${color} one.`;
}
