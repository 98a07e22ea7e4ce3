import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { opponent } from "../../board/rules";
import { formatAge, formatDuration } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { HOUR_MS, MINUTE_MS, now, useCountdown } from "../../lib/time";
import type { ClockReading, Color, Player, Summary } from "../../net/messages";
import { OFFER_KINDS } from "../game";
import { isSlow } from "../slow";
import { slowTimeLeft, timeControlName, withHow } from "../words";
import { Nameplate, RatingShift } from "./nameplate";
import "./game-cards.lazy.css";

export const colorOf = (player: Player, { players }: Summary): Color =>
  players.white?.id === player.id ? "white" : "black";

function standing({ status, turn, result, discs }: Summary, me: Color): string {
  if (status === "waiting") return t("game.invite_open");
  if (status === "aborted") return t("result.aborted");
  if (!result) return turn === me ? t("game.your_turn") : t("game.their_turn");
  const outcome = !result.winner ? "draw" : result.winner === me ? "won" : "lost";
  return withHow(outcome, result, discs, me);
}

const stake = ({ settings }: Summary): string | false =>
  settings.tournament ? t("game.in_tournament") : settings.rated && t("terms.rated");

/** What the player on turn has left in a slow game. */
function TimeLeft({ clock, turn }: { clock: ClockReading; turn: Color }): JSX.Element {
  const left = useCountdown(clock[`${turn}_ms`], useMemo(now, [clock]), clock.running !== null, true);
  // Without a clock's face around it, 5:19 could be hours.
  const time =
    left < HOUR_MS
      ? formatDuration(Math.max(1000, left - (left % (left < MINUTE_MS ? 1000 : MINUTE_MS))))
      : slowTimeLeft(left);
  return (
    <span class={clock.running && left < HOUR_MS ? "time-left loss" : "time-left"}>
      {" "}
      {clock.running ? t("game.time_left", { time }) : t("game.on_vacation")}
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
                  {OFFER_KINDS.filter((kind) => summary.offers?.[kind] === opponent(me)).map((kind) => (
                    <span key={kind} class="time-left">
                      {" "}
                      {t(`tray.offered.${kind}`)}
                    </span>
                  ))}
                  {change && <RatingShift change={change} />}
                </span>{" "}
                <small>
                  {facts(
                    timeControlName(summary.settings.clock),
                    summary.turn && stake(summary),
                    formatAge(summary.updated_at),
                  )}
                </small>
              </p>
            </a>
          </li>
        );
      })}
    </ul>
  );
}
