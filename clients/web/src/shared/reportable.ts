import { connection } from "../net/connection";
import type { Player } from "../net/messages";

/** Not the viewer or their bot, nor the computer or a deleted account. A bot reports nobody. */
export function isReportable({ id, name, member }: Player): boolean {
  const me = connection.session.value.player;
  const isNobody = /^0+\d$/.test(id) || name === "Anonymous";
  return !!me && !me.member?.bot && id !== me.id && member?.owner !== me.id && !isNobody;
}
