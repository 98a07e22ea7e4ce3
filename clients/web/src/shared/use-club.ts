import type { ClubCode, ClubMessage, ClubSummary } from "../net/messages";
import { useQuery } from "../net/use-query";

export const organises = (club: ClubSummary | null): boolean =>
  club?.role === "organiser" || club?.role === "owner";

export const belongsTo = (club: ClubSummary | null): boolean => club?.role === "member" || organises(club);

/** The club as the viewer may see it; null until it has come, and if they may not. */
export function useClub(club: ClubCode | undefined): ClubMessage | null {
  const [answer] = useQuery(club ? { type: "club", club } : null, "club");
  return answer?.type === "club" ? answer : null;
}
