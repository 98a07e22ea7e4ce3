import { connection, type Refusal } from "../../net/connection";
import type { RosterLine, TournamentCode } from "../../net/messages";

/** As many entrants as fit in a message, however long their details. */
const PART = 16;

/** Adds all of them, or nobody. */
export async function addEntrants(
  tournament: TournamentCode,
  entrants: RosterLine[],
): Promise<Refusal | null> {
  for (let offset = 0; offset < entrants.length; offset += PART) {
    const part = { entrants: entrants.slice(offset, offset + PART), offset, total: entrants.length };
    const refusal = await connection.attempt({ type: "add_entrants", tournament, ...part });
    if (refusal) return refusal;
  }
  return null;
}
