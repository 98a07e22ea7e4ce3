// The server says only once that a slow challenge was declined or has expired, and a toast is easily missed.
// So the browser keeps that until it is dismissed.
import { browserStorage } from "../lib/storage";
import { Store } from "../lib/store";
import type { ChallengeId, ChallengeMessage } from "../net/messages";

const MOST_KEPT = 10;

const stored = (): ChallengeMessage[] => browserStorage.read<ChallengeMessage[]>("refused") ?? [];

export const refusedChallenges = new Store<ChallengeMessage[]>(stored());
addEventListener("storage", () => refusedChallenges.set(stored()));

/** Null dismisses it. */
export function keepRefusal(id: ChallengeId, message: ChallengeMessage | null): void {
  const kept = stored()
    .filter(({ challenge }) => challenge !== id)
    .concat(message ?? [])
    .slice(-MOST_KEPT);
  browserStorage.write("refused", kept.length > 0 ? kept : null);
  refusedChallenges.set(kept);
}
