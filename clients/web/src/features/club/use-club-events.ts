import { useEffect, useState } from "preact/hooks";
import { connection } from "../../net/connection";
import type { TournamentSummary } from "../../net/messages";
import { showError } from "../../ui/notices";
import type { KnownClub } from "./known-club";

const dateOf = ({ settings, created_at }: TournamentSummary): number => settings.starts_at ?? created_at;

/** The club's events that were not called off, and those of `more`, the latest first. `showOlder` is null at the end. */
export function useClubEvents(
  { club: { club }, page }: KnownClub,
  more: TournamentSummary[],
): [events: TournamentSummary[], showOlder: (() => void) | null] {
  const [past, setPast] = useState({ events: [] as TournamentSummary[], hasOlder: false });

  async function fetchOlder(): Promise<void> {
    const reply = await connection.query({ type: "club", club, offset: past.events.length }, "club");
    if (reply.type === "error") showError(reply);
    else if (reply.page)
      setPast({
        events: [...past.events, ...reply.page.past.map(({ event }) => event)],
        hasOlder: reply.page.has_older,
      });
  }
  // The club's page may be showing older ones than the latest.
  useEffect(() => void fetchOlder(), []);

  const offered = [...page.coming, ...past.events].filter(({ status }) => status !== "aborted");
  const events = new Map([...more, ...offered].map((event) => [event.tournament, event]));
  return [[...events.values()].sort((a, b) => dateOf(b) - dateOf(a)), past.hasOlder ? fetchOlder : null];
}
