import type { JSX } from "preact";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { formatAge } from "../../i18n/format";
import { t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import type { Color, Player, Summary } from "../../net/messages";
import { timeControlName, withHow } from "../words";
import { Nameplate, RatingShift } from "./nameplate";

export const colorOf = (player: Player, { players }: Summary): Color =>
  players.white?.id === player.id ? "white" : "black";

function standing({ status, turn, result, discs }: Summary, me: Color): string {
  if (status === "waiting") return t("game.invite_open");
  if (!result) return turn === me ? t("game.your_turn") : t("game.their_turn");
  const outcome = !result.winner ? "draw" : result.winner === me ? "won" : "lost";
  return withHow(outcome, result, discs, me);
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
                {other ? <Nameplate player={other} plain /> : <bdi>{t("game.no_opponent")}</bdi>}{" "}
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
