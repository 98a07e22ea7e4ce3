import { useEffect } from "preact/hooks";
import { address } from "../../lib/router";
import { useStore } from "../../lib/store";
import type { Refusal } from "../../net/connection";
import type { StaffMessage, TournamentKeyMessage, TournamentMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";

/** What only directors see, kept up to date; null until it has come. */
export function useStaff(state: TournamentMessage): StaffMessage | null {
  const [staff, reload] = useQuery({ type: "staff", tournament: state.tournament }, "staff");
  useEffect(reload, [state]);
  return staff?.type === "staff" ? staff : null;
}

/** The key at the end of the page's address, and whose it is. */
export function useLinkKey({
  tournament,
}: TournamentMessage): [key: string | null, holder: TournamentKeyMessage | Refusal | null] {
  const key = useStore(address).hash.match(/^#([0-9a-z]{12})/i)?.[1] ?? null;
  const [holder] = useQuery(key ? { type: "tournament_key", tournament, key } : null, "tournament_key");
  return [key, key ? holder : null];
}
