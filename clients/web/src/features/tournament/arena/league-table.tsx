import type { JSX } from "preact";
import { facts, t } from "../../../i18n/t";
import { connection } from "../../../net/connection";
import type { Placing, Player } from "../../../net/messages";
import { Table } from "../../../ui/table";
import { NameButton, presenceInWords } from "./table";

/** The ends of a bot's 95% interval; none until it has a rating. */
const intervalOf = ({ arena }: Placing): number[] =>
  arena?.error === undefined ? [] : [arena.performance - arena.error, arena.performance + arena.error];

export function LeagueTable({
  standings,
  onOpen,
}: {
  standings: Placing[];
  onOpen: (player: Player) => void;
}): JSX.Element {
  if (standings.length === 0) return <p class="empty">{t("league.empty")}</p>;
  const me = connection.session.value.player?.id;
  const ends = standings.flatMap(intervalOf);
  const lowest = Math.min(...ends);
  const span = Math.max(...ends) - lowest || 1;

  function row(placing: Placing): JSX.Element {
    const { rank, player, arena } = placing;
    const [low, high] = intervalOf(placing);
    const isRated = low !== undefined && high !== undefined;
    return (
      <tr key={player.id} class={me && player.member?.owner === me ? "own" : undefined}>
        <td>{rank || "–"}</td>
        <th scope="row">
          <NameButton player={player} onOpen={onOpen} />
          <small class="remarks">
            {facts(
              arena?.rated ? t("arena.tally", arena.rated) : t("league.unrated"),
              presenceInWords(arena),
            )}
          </small>
          {isRated && (
            <span
              class="error-bar"
              style={{ "--from": (low - lowest) / span, "--width": (high - low) / span }}
            />
          )}
        </th>
        <td>
          {isRated && (
            <>
              <b>{arena?.performance}</b> <small class="remarks">±{arena?.error}</small>
            </>
          )}
        </td>
      </tr>
    );
  }

  return (
    <>
      <Table>
        <thead>
          <tr>
            <th scope="col">#</th>
            <th scope="col">{t("field.name")}</th>
            <th scope="col">{t("name.rating_column")}</th>
          </tr>
        </thead>
        <tbody>{standings.map(row)}</tbody>
      </Table>
      <small>{t("league.error_text")}</small>
    </>
  );
}
