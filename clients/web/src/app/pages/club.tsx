import type { JSX } from "preact";
import { ClubPages } from "../../features/club/pages";
import { EventRow } from "../../features/tournament/event-row";
import { NewTournament } from "../../features/tournament/new-tournament-form";

export const Club = ({ code }: { code: string }): JSX.Element => (
  <ClubPages code={code} EventRow={EventRow} NewEvent={NewTournament} />
);
