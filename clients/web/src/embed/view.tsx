import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Diagram } from "../board/diagram";
import { COLUMNS, countDiscs, type Position, replay } from "../board/rules";
import { colorName } from "../board/words";
import { formatClock } from "../i18n/format";
import { shownName } from "../i18n/names";
import { facts, t } from "../i18n/t";
import { type Store, useStore } from "../lib/store";
import { useCountdown } from "../lib/time";
import type { Color, StateMessage } from "../net/messages";
import { siteName } from "../net/site";
import { isSlow } from "../shared/slow";
import { resultInBrief, slowTimeLeft } from "../shared/words";
import { Icon, type IconName } from "../ui/icon";
import type { View } from "./follower";

type Game = NonNullable<View["game"]>;

function Clock({ game: { room, state, at }, color }: { game: Game; color: Color }): JSX.Element {
  const slow = isSlow(room.settings);
  const running = state.clock?.running === color;
  const left = useCountdown(state.clock?.[`${color}_ms`] ?? 0, at, running, slow);
  return (
    <span
      class={running ? "time running" : "time"}
      role="timer"
      aria-label={t("play.clock_of", { color: colorName(color) })}
    >
      {slow ? slowTimeLeft(left) : formatClock(left)}
    </span>
  );
}

/** Drawn as one picture, which keeps its shape in whatever room the frame leaves. */
const Picture = ({ board, last }: Position): JSX.Element => (
  <div class="picture">
    <svg viewBox="-4 -4 88 88" role="presentation">
      <rect class="rim" x="-4" y="-4" width="88" height="88" rx="2.5" />
      <rect class="cloth" width="80" height="80" />
      {/* biome-ignore lint/a11y/noAriaHiddenOnFocusable: a group takes no focus */}
      <g aria-hidden="true">
        {[...COLUMNS].flatMap((column, index) => [
          <text key={column} x={index * 10 + 5} y="-1.2">
            {column}
          </text>,
          <text key={`${column}-row`} x="-2" y={index * 10 + 6}>
            {index + 1}
          </text>,
        ])}
      </g>
      <svg width="80" height="80" role="presentation">
        <Diagram board={board} last={last?.square} />
      </svg>
    </svg>
  </div>
);

function Steps(props: { ply: number; latest: number; show: (ply: number) => void }): JSX.Element {
  const { ply, latest, show } = props;
  function step(icon: IconName, label: string, wanted: number): JSX.Element {
    const to = Math.max(0, Math.min(wanted, latest));
    // aria-disabled keeps the focus on a button that has just reached the end.
    return (
      <button type="button" aria-label={label} aria-disabled={to === ply} onClick={() => show(to)}>
        <Icon name={icon} />
      </button>
    );
  }
  return (
    <div class="steps">
      {step("first", t("moves.to_first"), 0)}
      {step("previous", t("moves.previous"), ply - 1)}
      {step("next", t("moves.next"), ply + 1)}
      {step("last", t("moves.to_latest"), latest)}
    </div>
  );
}

function standing({ result, discs, turn, passed }: StateMessage): string {
  if (result) return resultInBrief(result, discs);
  if (!turn) return t("result.aborted");
  return facts(
    passed && t("game.color_passes", { color: colorName(passed) }),
    t("game.turn_of", { color: colorName(turn) }),
  );
}

function StartedGame({ game, isLost }: { game: Game; isLost: boolean }): JSX.Element {
  const { room, state } = game;
  const positions = useMemo(() => replay(room.settings, state.moves), [state.moves]);
  const [chosen, choose] = useState<number | null>(null);
  const latest = positions.length - 1;
  const ply = chosen ?? latest;
  const position = positions[ply] as Position;
  const discs = countDiscs(position.board);

  function player(color: Color): JSX.Element {
    const seat = room.players[color];
    return (
      <section class={`seat ${color}`} aria-label={colorName(color)}>
        <b class="count">{discs[color]}</b>
        <bdi>{seat && shownName(seat)}</bdi>
        {/* The times of earlier moves are not known, nor the present ones without a connection. */}
        {state.clock && ply === latest && !isLost && <Clock game={game} color={color} />}
      </section>
    );
  }

  const words = ply < latest ? t("embed.move", { number: ply, total: latest }) : standing(state);
  return (
    <main class="embed">
      <h1 class="unseen">{t("share.embed_title")}</h1>
      {player("black")}
      <Picture {...position} />
      {player("white")}
      <p role="status">{isLost ? t("site.reconnecting") : words}</p>
      <div class="foot">
        {!state.turn && latest > 0 && <Steps ply={ply} latest={latest} show={choose} />}
        <a href={`/g/${room.game}`} target="_blank" rel="noopener">
          {t("embed.open", { site: siteName() })}
        </a>
      </div>
    </main>
  );
}

function sentence({ game, obstacle, isLost }: View): string {
  if (obstacle) return t(`embed.${obstacle}`);
  if (isLost) return t("embed.unreachable");
  if (!game) return "";
  return t(game.state.status === "aborted" ? "embed.cancelled" : "embed.waiting");
}

export function Embed({ view }: { view: Store<View> }): JSX.Element {
  const seen = useStore(view);
  const { game, isLost } = seen;
  if (game && game.state.status !== "waiting" && game.room.players.black && game.room.players.white)
    return <StartedGame game={game} isLost={isLost} />;
  // No link here: it would invite the page's readers to the free seat.
  return (
    <main class="sentence">
      <h1 class="unseen">{t("share.embed_title")}</h1>
      <p role="status">{sentence(seen)}</p>
    </main>
  );
}
