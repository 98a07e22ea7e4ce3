import type { JSX } from "preact";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
import { profilePath } from "../../lib/paths";
import { signed } from "../../lib/text";
import type { Player, RatingChange } from "../../net/messages";
import { ratingText } from "../words";

/** A member's rating, and "BOT" for a bot. It is styled so that no guest can imitate it in a name. */
export function Badge({ player: { member } }: { player: Player }): JSX.Element | null {
  if (!member) return null;
  return (
    <span class="badge" title={member.provisional ? t("name.provisional") : t("name.rating")}>
      {member.bot && `${t("name.bot")} `}
      {ratingText(member)}
    </span>
  );
}

/** A name with its badge. A member's name links to their profile, unless `plain` is set. */
export function Nameplate({ player, plain }: { player: Player; plain?: boolean }): JSX.Element {
  const name = <bdi>{shownName(player)}</bdi>;
  return (
    <span class="nameplate">
      {player.member && !plain ? <a href={profilePath(player.name)}>{name}</a> : name}
      <Badge player={player} />
    </span>
  );
}

export function RatingShift({ change: { before, after } }: { change: RatingChange }): JSX.Element {
  return (
    <b class={after < before ? "loss" : "gain"} title={t("name.rating_change", { before, after })}>
      {" "}
      {signed(after - before)}
    </b>
  );
}
