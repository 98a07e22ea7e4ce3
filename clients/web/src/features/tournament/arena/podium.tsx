import type { JSX } from "preact";
import { shownName } from "../../../i18n/names";
import { t } from "../../../i18n/t";
import type { Placing } from "../../../net/messages";
import "./podium.lazy.css";

/** The first three of those who have scored. */
export function Podium({ standings }: { standings: Placing[] }): JSX.Element | null {
  const winners = standings.slice(0, 3).filter(({ points }) => points > 0);
  if (winners.length === 0) return null;
  return (
    <ol class="podium" aria-label={t("arena.podium")}>
      {winners.map(({ rank, player, points }) => (
        <li key={player.id} style={{ "--rank": rank }}>
          <bdi>{shownName(player)}</bdi> <small>{t("place.points", { count: points })}</small> <b>{rank}</b>
        </li>
      ))}
    </ol>
  );
}
