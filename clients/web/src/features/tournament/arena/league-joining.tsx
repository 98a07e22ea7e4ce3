import type { JSX } from "preact";
import { byName } from "../../../i18n/names";
import { rich, t } from "../../../i18n/t";
import { useStore } from "../../../lib/store";
import { connection } from "../../../net/connection";
import { useQuery } from "../../../net/use-query";

/** How to bring a bot, and where the owner of one learns why it lost. */
export function LeagueJoining(): JSX.Element {
  const { player, site } = useStore(connection.session);
  const [list] = useQuery(player?.member && !player.member.bot ? { type: "list_bots" } : null, "bots");
  const bots = list?.type === "bots" ? list.bots.filter(({ member }) => member?.owner === player?.id) : [];
  return (
    <section class="card stack league-joining" aria-label={t("league.join")}>
      <h2>{t("league.join")}</h2>
      <p>{rich("league.join_text", { account: "/account" })}</p>
      <code>{t("league.command", { server: site?.url ?? location.origin })}</code>
      <p class="muted">{t("league.own_bots_text")}</p>
      <ul class="rows">
        {byName(bots, (bot) => bot).map(({ id, name }) => (
          <li key={id}>
            <a href={`/account?losses=${id}`}>{rich("league.why_lost", { name: <bdi>{name}</bdi> })}</a>
          </li>
        ))}
      </ul>
    </section>
  );
}
