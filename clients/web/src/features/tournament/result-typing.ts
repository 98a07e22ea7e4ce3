// What is typed for a result: whose board, and how many discs.
import { shownName } from "../../i18n/names";
import { halfWidth } from "../../lib/text";
import type { Color, Pairing, TournamentMessage } from "../../net/messages";

export const COLORS = ["black", "white"] as const;

export interface Seat {
  pairing: Pairing;
  color: Color;
}

/** The letters whose stroke is no accent to Unicode. */
const PLAIN: Record<string, string> = { ł: "l", ø: "o", đ: "d", ß: "ss", æ: "ae" };

const wordsOf = (text: string): string[] =>
  text
    .toLowerCase()
    .normalize("NFKD")
    .replace(/\p{M}|[łøđßæ]/gu, (mark) => PLAIN[mark] ?? "")
    .split(/[^\p{L}\p{N}]+/u)
    .filter(Boolean);

/** Black's seat at the board of that number, or those of the players with that id, or with words that begin so. */
export function seatsMeant(typed: string, boards: Pairing[], { standings }: TournamentMessage): Seat[] {
  const wanted = wordsOf(typed);
  const number = wanted.join(" ");
  const pairing = boards.find(({ board }) => `${board}` === number);
  if (pairing) return [{ pairing, color: "black" }];
  const players = standings
    .filter(({ player, wof_id }) => {
      const words = wordsOf(shownName(player));
      return /^\d*$/.test(number)
        ? number.length > 3 && `${wof_id}` === number
        : wanted.every((start) => words.some((word) => word.startsWith(start)));
    })
    .map(({ player }) => player.id);
  return boards.flatMap((each) =>
    COLORS.filter((color) => players.includes(each[color])).map((color) => ({ pairing: each, color })),
  );
}

/** "40", "40-24", or "64f" for a forfeit. */
export function discsIn(typed: string): { discs: number; forfeit: boolean } | null {
  const [, digits, other, mark] =
    halfWidth(typed)
      .trim()
      .match(/^(\d\d?)(?:[-–ー ](\d\d?))?\s*(f)?$/i) ?? [];
  const discs = Number(digits);
  const fits = discs <= 64 && (!other || discs + Number(other) === 64) && (!mark || discs % 64 === 0);
  return fits ? { discs, forfeit: !!mark } : null;
}
