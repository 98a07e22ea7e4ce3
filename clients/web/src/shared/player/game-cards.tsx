import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { formatAge } from "../../i18n/format";
import { t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { HOUR_MS, now, useCountdown } from "../../lib/time";
import type { ClockReading, Color, Player, Summary } from "../../net/messages";
import { isSlow } from "../slow";
import { slowTimeLeft, timeControlName, withHow } from "../words";
import { Nameplate, RatingShift } from "./nameplate";

export const colorOf = (player: Player, { players }: Summary): Color =>
  players.white?.id === player.id ? "white" : "black";

function standing({ status, turn, result, discs }: Summary, me: Color): string {
  if (status === "waiting") return t("game.invite_open");
  if (!result) return turn === me ? t("game.your_turn") : t("game.their_turn");
  const outcome = !result.winner ? "draw" : result.winner === me ? "won" : "lost";
  return withHow(outcome, result, discs, me);
}

/** What the player on turn has left in a slow game. */
function TimeLeft({ clock, turn }: { clock: ClockReading; turn: Color }): JSX.Element {
  const left = useCountdown(clock[`${turn}_ms`], useMemo(now, [clock]), clock.running !== null, true);
  return (
    <span class={clock.running && left < HOUR_MS ? "time-left loss" : "time-left"}>
      {" "}
      {clock.running ? t("game.time_left", { time: slowTimeLeft(left) }) : t("game.clock_stopped")}
    </span>
  );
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
                {other ? (
                  <Nameplate player={other} slow={isSlow(summary.settings)} plain />
                ) : (
                  <bdi>{t("game.no_opponent")}</bdi>
                )}{" "}
                <span class="standing">
                  {standing(summary, me)}
                  {summary.clock && summary.turn && <TimeLeft clock={summary.clock} turn={summary.turn} />}
                  {summary.offers?.draw === opponent(me) && (
                    <span class="time-left"> {t("tray.offered.draw")}</span>
                  )}
                  {summary.offers?.takeback === opponent(me) && (
                    <span class="time-left"> {t("tray.offered.takeback")}</span>
                  )}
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
