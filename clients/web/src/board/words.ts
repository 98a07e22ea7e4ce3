// Colours, counts and moves as players read and hear them.

import { formatList } from "../i18n/format";
import { t } from "../i18n/t";
import type { Board, Color, Counts, Square } from "../net/messages";
import type { Move } from "./rules";
import { discAt, flips, opponent } from "./rules";

export const colorName = (color: Color): string => t(`color.${color}`);

export const countsInWords = ({ white, black }: Counts): string => t("board.counts", { white, black });

export const moveInWords = ({ color, square, flipped }: Move): string =>
  t("board.move", { color: colorName(color), square, count: flipped.length, flipped: formatList(flipped) });

export function passInWords(passed: Color, me: Color | null): string {
  const [color, other] = [colorName(passed), colorName(opponent(passed))];
  if (passed === me) return t("board.you_pass", { other });
  return me ? t("board.opponent_passes", { color }) : t("board.passes", { color, other });
}

/** Why `color` cannot play there; null if it can. */
export function whyIllegal(board: Board, color: Color, square: Square): string | null {
  if (discAt(board, square)) return t("board.taken", { square });
  return flips(board, color, square).length > 0 ? null : t(`board.flips_nothing.${color}`, { square });
}
