import type { JSX } from "preact";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { gamePath } from "../../lib/paths";
import { formatAge } from "../../lib/time";
import type { Color, Player, Summary } from "../../net/messages";
import { howDecided, timeControlName } from "../words";
import { Nameplate, RatingShift } from "./nameplate";

export const colorOf = (player: Player, { players }: Summary): Color =>
  players.white?.id === player.id ? "white" : "black";

function standing({ status, turn, result, discs }: Summary, me: Color): string {
  if (status === "waiting") return "Invite open";
  if (!result) return turn === me ? "Your turn" : "Their turn";
  const outcome = !result.winner ? "Draw" : result.winner === me ? "Won" : "Lost";
  return `${outcome} ${howDecided(result, discs, me)}`;
}

export function GameCards({ games, player }: { games: Summary[]; player: Player }): JSX.Element {
  return (
    <ul class="game-cards">
      {games.map((summary) => {
        const me = colorOf(player, summary);
        const other = summary.players[opponent(me)];
        const change = summary.rating_changes?.[me];
        return (
          <li key={summary.game}>
            <a class={summary.turn === me ? "card mine" : "card"} href={gamePath(summary.game)}>
              <Diagram board={summary.board} />
              <p class="who">
                {other ? <Nameplate player={other} plain /> : <bdi>No opponent yet</bdi>}{" "}
                <span class="standing">
                  {standing(summary, me)}
                  {change && <RatingShift change={change} />}
                </span>{" "}
                <small>
                  {timeControlName(summary.settings.clock)} · {formatAge(summary.updated_at)}
                </small>
              </p>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
