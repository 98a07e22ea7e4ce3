import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { colorName } from "../../board/words";
import { formatClock } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import { HOUR_MS, type Instant, useCountdown } from "../../lib/time";
import type { Color, Counts } from "../../net/messages";
import type { Game } from "../../shared/game";
import { PlayerPanel } from "../../shared/game-view/player-panel";
import { Nameplate, RatingShift } from "../../shared/player/nameplate";
import { isSlow } from "../../shared/slow";
import { slowTimeLeft } from "../../shared/words";
import { announce } from "../../ui/notices";
import { playSound } from "../../ui/sound";
import "./game.lazy.css";

interface PlayerBarProps {
  game: Game;
  color: Color;
  discs: Counts;
  place: "top" | "bottom";
}

export function PlayerBar({ game, color, discs, place }: PlayerBarProps): JSX.Element {
  const { room, state, me } = game;
  const seat = room.players[color];
  const slow = isSlow(room.settings);
  const away = !slow && seat && !seat.connected && (state.status === "playing" || me !== null);
  const initialMs = room.settings.clock?.initial_ms ?? 0;
  return (
    <PlayerPanel color={color} place={place} discs={discs[color]} onTurn={state.turn === color}>
      <p class="who">
        {seat ? (
          <Nameplate player={seat} slow={slow} plain={!slow && me !== null && state.turn !== null} />
        ) : (
          <bdi>{t("play.nobody")}</bdi>
        )}{" "}
        <small>
          {facts(
            colorName(color),
            color === me && t("play.you"),
            slow && state.turn && seat?.vacation_until !== undefined && t("game.on_vacation"),
            state.result?.winner === color && t("play.winner"),
          )}
          {room.rating_changes && <RatingShift change={room.rating_changes[color]} />}
          {away && <span class="away"> · {t("play.away")}</span>}
        </small>
      </p>
      {state.clock && (
        <Clock
          color={color}
          ms={state.clock[`${color}_ms`]}
          at={game.stateAt}
          running={state.clock.running === color}
          lowMs={Math.min(initialMs / 6, slow ? HOUR_MS : 30_000)}
          slow={slow}
          mine={color === me}
        />
      )}
    </PlayerPanel>
  );
}

interface ClockProps {
  color: Color;
  ms: number;
  at: Instant;
  running: boolean;
  lowMs: number;
  slow: boolean;
  mine: boolean;
}

function Clock({ color, ms, at, running, lowMs, slow, mine }: ClockProps): JSX.Element {
  const left = useCountdown(ms, at, running, slow);
  const low = left < lowMs;
  useEffect(() => {
    if (!low || slow || !mine || !running) return;
    announce(t("play.low_time", { count: Math.ceil(left / 1000) }));
    playSound("hurry");
  }, [low]);
  return (
    <div
      class={`clock${slow ? " slow" : ""}${running ? " running" : ""}${low ? " low" : ""}`}
      role="timer"
      aria-label={t("play.clock_of", { color: colorName(color) })}
    >
      {slow ? slowTimeLeft(left) : formatClock(left)}
    </div>
  );
}
