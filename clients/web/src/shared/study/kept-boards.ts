// The list of the analysis boards whose changes this browser keeps, the last changed first.
import { browserStorage } from "../../lib/storage";

export interface KeptBoard {
  key: string;
  /** Its address. */
  path: string;
  /** A study's, or the players'. */
  name: string;
  /** How its main line begins. */
  moves: string;
  at: number;
  /** Who alone is shown it, since a study may be private. */
  player?: string;
}

export const keptBoards = (): KeptBoard[] => browserStorage.read<KeptBoard[]>("drafts") ?? [];

export const noteKeptBoards = (boards: KeptBoard[]): boolean => browserStorage.write("drafts", boards);
