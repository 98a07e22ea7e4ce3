import type { JSX } from "preact";
import { formatNumber } from "../../i18n/format";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { connection } from "../../net/connection";
import type { SeasonMessage, SeasonResult } from "../../net/messages";
import { Nameplate } from "../../shared/player/nameplate";
import { Table } from "../../ui/table";

/** Tied places share their points, which may leave thirds. */
const pointsText = (points: number): string => formatNumber(Math.round(points * 10) / 10);

export function SeasonTable({ season: { standings, events } }: { season: SeasonMessage }): JSX.Element {
  if (standings.length === 0) return <p class="empty">{t("season.no_results")}</p>;
  const me = connection.session.value.player?.id;

  function result({ tournament, place, points, counts }: SeasonResult): JSX.Element {
    const event = events.find((each) => each.tournament === tournament)?.name ?? "";
    return (
      <a key={tournament} href={tournamentPath(tournament)} title={t("season.result", { event, place })}>
        {counts ? pointsText(points) : `(${pointsText(points)})`}
      </a>
    );
  }

  return (
    <Table>
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col">{t("field.name")}</th>
          <th scope="col">{t("tournament.points")}</th>
        </tr>
      </thead>
      <tbody>
        {standings.map(({ rank, player, points, results }) => (
          <tr key={player.id} class={player.id === me ? "own" : undefined}>
            <td>{rank}</td>
            <th scope="row">
              <Nameplate player={player} />
              <small class="season-results">{results.map(result)}</small>
            </th>
            <td>
              <b>{pointsText(points)}</b>
            </td>
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
