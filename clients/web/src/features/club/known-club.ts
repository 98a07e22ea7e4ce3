import { connection } from "../../net/connection";
import type { ClientMessage, ClubMessage, ClubPage } from "../../net/messages";
import { request } from "../../ui/notices";

/** A club whose page the viewer may see. */
export interface KnownClub {
  club: ClubMessage;
  page: ClubPage;
  reload: () => void;
}

/** Besides the club's organisers, the site's administrators may. */
export const mayOrganise = ({ page }: KnownClub): boolean => page.key !== undefined;

export const mayActAsOwner = ({ club }: KnownClub): boolean =>
  club.role === "owner" || connection.session.value.account?.admin === true;

/** Sends a request, and then shows the club as it is: a refusal often means that it has changed. */
export async function change(
  { reload }: Pick<KnownClub, "reload">,
  message: ClientMessage,
): Promise<boolean> {
  const isDone = await request(message);
  reload();
  return isDone;
}
