import { Store } from "../../lib/store";
import { fetchJson } from "../../net/http";
import type { StudyDocument } from "../../net/messages";

/** The study that was last fetched after a save, which is newer than the one that its page has. */
export const refetchedStudy = new Store<StudyDocument | null>(null);

export async function refetchStudy(code: string): Promise<void> {
  refetchedStudy.set(await fetchJson<StudyDocument>(`studies/${code}`));
}
