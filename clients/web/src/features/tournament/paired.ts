// Pairings of two games. The second is a board of its own, with the colours swapped.
import type { Counts, Pairing } from "../../net/messages";

export const firstGames = (boards: Pairing[]): Pairing[] => boards.filter(({ return_of }) => !return_of);

/** The other game of the board's pairing, if it has one yet. */
export const otherGame = (boards: Pairing[], { board, return_of }: Pairing): Pairing | undefined =>
  boards.find((each) => (return_of ? each.board === return_of : each.return_of === board));

/** Each second game right after its first. */
export const inPairs = (boards: Pairing[]): Pairing[] =>
  [...boards].sort((a, b) => (a.return_of ?? a.board) - (b.return_of ?? b.board) || a.board - b.board);

/** The discs of both games, by the colours at this board; null until both have a result. */
export function bothGames(boards: Pairing[], pairing: Pairing): Counts | null {
  const [here, there] = [pairing.score, otherGame(boards, pairing)?.score];
  return here && there ? { black: here.black + there.white, white: here.white + there.black } : null;
}
