import type { Refusal } from "../../net/connection";
import { connection } from "../../net/connection";

/** Does nothing when `name` is blank or unchanged. */
export async function rename(name: string): Promise<Refusal | null> {
  if (!name.trim() || name === connection.session.value.player?.name) return null;
  return connection.attempt({ type: "rename", name: name.trim() });
}
