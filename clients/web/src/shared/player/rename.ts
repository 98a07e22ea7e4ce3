import { shownName } from "../../i18n/names";
import type { Refusal } from "../../net/connection";
import { connection } from "../../net/connection";

/** Does nothing when `name` is blank or unchanged. */
export async function rename(name: string): Promise<Refusal | null> {
  const { player } = connection.session.value;
  if (!name.trim() || (player && name === shownName(player))) return null;
  return connection.attempt({ type: "rename", name: name.trim() });
}
