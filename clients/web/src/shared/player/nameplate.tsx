import type { JSX } from "preact";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
import { profilePath } from "../../lib/paths";
import { signed } from "../../lib/text";
import type { Player, RatingChange } from "../../net/messages";
import { ratingIn, ratingText } from "../words";

interface BadgeProps {
  player: Player;
  /** Shows the rating for slow games. */
  slow?: boolean;
}

/** A member's rating, and "BOT" for a bot. It is styled so that no guest can imitate it in a name. */
export function Badge({ player: { member }, slow }: BadgeProps): JSX.Element | null {
  if (!member) return null;
  const rating = ratingIn(member, slow);
  return (
    <span
      class="badge"
      title={t(`name.${slow ? "slow_" : ""}${rating.provisional ? "provisional" : "rating"}`)}
    >
      {member.bot && `${t("name.bot")} `}
      {ratingText(rating)}
    </span>
  );
}

/** A name with its badge. A member's name links to their profile, unless `plain` is set. */
export function Nameplate({ player, slow, plain }: BadgeProps & { plain?: boolean }): JSX.Element {
  const name = <bdi>{shownName(player)}</bdi>;
  return (
    <span class="nameplate">
      {player.member && !plain ? <a href={profilePath(player.name)}>{name}</a> : name}
      <Badge player={player} slow={slow} />
    </span>
  );
}

export function RatingShift({ change: { before, after } }: { change: RatingChange }): JSX.Element {
  return (
    <b class={after < before ? "loss" : "gain"} title={t("name.rating_change", { before, after })}>
      {" "}
      {after === before ? "±0" : signed(after - before)}
    </b>
  );
}
