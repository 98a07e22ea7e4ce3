import type { JSX } from "preact";
import { formatInstant } from "../../../i18n/format";
import { facts, t } from "../../../i18n/t";
import type { Dossier, Player } from "../../../net/messages";
import { Nameplate } from "../../../shared/player/nameplate";

export const logPath = ({ id }: Player): string => `/admin?view=log&player=${id}`;

/** A player's name, and how they stand now. */
export function Who({ dossier }: { dossier: Dossier }): JSX.Element {
  const { player, admin, muted, muted_until, banned, banned_until, online } = dossier;
  const marks = facts(
    !player.member && t("admin.is_guest"),
    admin && t("admin.is_administrator"),
    muted &&
      (muted_until ? t("admin.muted_until", { time: formatInstant(muted_until) }) : t("admin.is_muted")),
    banned &&
      (banned_until ? t("admin.banned_until", { time: formatInstant(banned_until) }) : t("members.banned")),
    online && t("members.online"),
  );
  return (
    <p class="who">
      <Nameplate player={player} /> <small>{marks}</small>
    </p>
  );
}
