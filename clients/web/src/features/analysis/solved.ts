// The puzzles that were solved in this browser, by their game's moves up to the mistake.
import { browserStorage } from "../../lib/storage";
import type { Turn } from "../../net/messages";
import type { ReviewedGame } from "./reviewed-game";

const MOST_KEPT = 500;

const solved = (): string[] => browserStorage.read<string[]>("solved") ?? [];
const keyOf = ({ position, moves }: ReviewedGame, { ply }: Turn): string =>
  (position ?? "") + moves.slice(0, 2 * ply);

export const isSolved = (reviewed: ReviewedGame, turn: Turn): boolean =>
  solved().includes(keyOf(reviewed, turn));

export function noteSolved(reviewed: ReviewedGame, turn: Turn): void {
  browserStorage.write("solved", [...new Set([...solved(), keyOf(reviewed, turn)])].slice(-MOST_KEPT));
}
