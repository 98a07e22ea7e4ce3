import type { JSX } from "preact";
import { shownName } from "../../../i18n/names";
import { facts, t } from "../../../i18n/t";
import { connection } from "../../../net/connection";
import type { ArenaScore, Placing, Player, TournamentMessage } from "../../../net/messages";
import { Badge } from "../../../shared/player/nameplate";
import { Table } from "../../../ui/table";
import "./table.lazy.css";

const SHEET_LENGTH = 8;

/** The points of the last few pairings. */
function Sheet({ score: { results, sheet } }: { score: ArenaScore }): JSX.Element {
  const marks = sheet.map((points, index) => (
    <i key={index} class={`result-${results[index]}`}>
      {points}{" "}
    </i>
  ));
  return <span class="arena-sheet">{marks.slice(-SHEET_LENGTH)}</span>;
}

/** Whether they are there to be paired. Nothing is said of those who wait. */
export const presenceInWords = (score: ArenaScore | undefined): string | false =>
  (score?.state === "playing" || score?.state === "away" || score?.state === "paused") &&
  t(`arena.state.${score.state}`);

/** A name that opens that player's games. */
export const NameButton = ({
  player,
  onOpen,
}: {
  player: Player;
  onOpen: (player: Player) => void;
}): JSX.Element => (
  <button type="button" class="link entrant" aria-haspopup="dialog" onClick={() => onOpen(player)}>
    <bdi>{shownName(player)}</bdi>
  </button>
);

interface ArenaTableProps {
  state: TournamentMessage;
  standings: Placing[];
  /** Without it, as on the wall, names are only text. */
  onOpen?: (player: Player) => void;
}

export function ArenaTable({ state: { status }, standings, onOpen }: ArenaTableProps): JSX.Element {
  if (standings.length === 0)
    return (
      <p class="empty">
        {t(status === "waiting" || status === "playing" ? "tournament.nobody" : "arena.nobody_came")}
      </p>
    );
  const me = connection.session.value.player?.id;
  const hasStarted = status !== "waiting";
  const isOn = status === "playing";
  return (
    <Table kind="arena-table">
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col">{t("field.name")}</th>
          {hasStarted && <th scope="col">{t("tournament.points")}</th>}
        </tr>
      </thead>
      <tbody>
        {standings.map(({ rank, player, points, arena }) => (
          <tr key={player.id} class={player.id === me ? "own" : undefined}>
            <td>{rank}</td>
            <th scope="row">
              {onOpen ? <NameButton player={player} onOpen={onOpen} /> : <bdi>{shownName(player)}</bdi>}{" "}
              <Badge player={player} />
              <small class="remarks">
                {arena && <Sheet score={arena} />}
                {isOn && facts(arena?.streak && t("arena.streak"), presenceInWords(arena))}
              </small>
            </th>
            {hasStarted && (
              <td>
                <b>{points}</b>
              </td>
            )}
          </tr>
        ))}
      </tbody>
    </Table>
  );
}
