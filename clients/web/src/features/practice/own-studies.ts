import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { StudiesDocument, StudySummary } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { useFetched } from "../../net/use-fetched";

/** Neither for a guest, nor until they have come. */
export function useOwnStudies(): [StudySummary[] | undefined, Problem | undefined] {
  const { player } = useStore(connection.session);
  const { value, problem } = useFetched<StudiesDocument>(player?.member ? "studies" : null);
  return [value?.studies, problem];
}
