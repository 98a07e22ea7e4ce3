import { type Position, play } from "../../board/rules";
import { whyIllegal } from "../../board/words";
import { t } from "../../i18n/t";
import type { Square } from "../../net/messages";
import { showToast } from "../../ui/notices";

/** The position after a tap on `square`, or else null and a toast that says why not. */
export function afterTap({ board, turn, last }: Position, square: Square): Position | null {
  const objection = turn ? whyIllegal(board, turn, square) : t("game.is_over");
  if (turn && !objection) return play(board, turn, square);
  // On the disc just placed, it is the second half of a double tap.
  if (objection && square !== last?.square) showToast(objection);
  return null;
}
