import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { colorName } from "../../board/words";
import { formatDuration } from "../../i18n/format";
import { facts, rich, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { DAY_MS } from "../../lib/time";
import { connection } from "../../net/connection";
import type { Color } from "../../net/messages";
import { rememberCreatedHere } from "../../shared/new-game/created-here";
import { FirstMoveChoice } from "../../shared/new-game/fields";
import { expectGame } from "../../shared/pairings";
import { Switch } from "../../ui/fields";
import { showError } from "../../ui/notices";
import "../../shared/new-game/new-game.lazy.css";
import "./quick-pairing.lazy.css";

/** Kept few, since only players who choose the same clock are paired. */
const CLOCKS = [
  [1, 0, "bullet"],
  [3, 2, "blitz"],
  [5, 3, "blitz"],
  [10, 0, "rapid"],
] as const;
const SLOW_DAYS = [1, 3, 7, 14];

interface SeekOptions {
  rated: boolean;
  balanced: boolean;
  first?: Color;
}

export function QuickPairing(): JSX.Element {
  const { player, site } = useStore(connection.session);
  const [options, setOptions] = useState<SeekOptions>(() => ({
    rated: true,
    balanced: false,
    ...browserStorage.read<SeekOptions>("seek"),
  }));
  const rated = options.rated && player?.member !== undefined;
  const first = options.first ?? site?.first ?? "white";

  const terms = { first, balanced: options.balanced, rated };
  const [slowSeek] = useState({ running: false });

  /** It takes the oldest open game on these terms, or else opens one. */
  async function seekSlow(days: number): Promise<void> {
    if (slowSeek.running) return;
    slowSeek.running = true;
    const reply = await connection.ask({
      type: "seek",
      clock: { initial_ms: days * DAY_MS, per_move: true },
      ...terms,
    });
    slowSeek.running = false;
    if (reply.type === "error") showError(reply);
    if (reply.type !== "joined") return;
    rememberCreatedHere(reply.game);
    navigate(gamePath(reply.game));
  }

  function change(part: Partial<SeekOptions>): void {
    setOptions({ ...options, ...part });
    browserStorage.write("seek", { ...options, ...part });
  }

  return (
    <section class="card stack quick-pairing" aria-label={t("home.quick")}>
      <h2>
        {t("home.quick")} <small>{t("home.quick_remark")}</small>
      </h2>
      <div class="pools">
        {CLOCKS.map(([minutes, seconds, pace]) => (
          <button
            key={minutes}
            type="button"
            onClick={() =>
              expectGame({
                type: "seek",
                clock: { initial_ms: minutes * 60_000, increment_ms: seconds * 1000 },
                ...terms,
              }).then(showError)
            }
          >
            <span class="preset">
              {minutes}+{seconds} <small>{t(`setup.pace.${pace}`)}</small>
            </span>
          </button>
        ))}
        {SLOW_DAYS.map((days) => (
          <button key={`${days} days`} type="button" onClick={() => seekSlow(days)}>
            <span class="preset">
              {formatDuration(days * DAY_MS)} <small>{t("home.a_move")}</small>
            </span>
          </button>
        ))}
      </div>
      <details>
        <summary>
          {facts(
            t(rated ? "terms.rated_label" : "home.casual"),
            t("terms.first", { color: colorName(first) }),
            options.balanced && t("terms.balanced"),
          )}
        </summary>
        <div class="stack">
          {player?.member && (
            <Switch
              label={t("home.for_rating")}
              detail={t("home.for_rating_detail")}
              on={rated}
              onChange={(on) => change({ rated: on })}
            />
          )}
          <Switch
            label={t("home.drawn_opening")}
            detail={t("home.drawn_opening_detail")}
            on={options.balanced}
            onChange={(balanced) => change({ balanced })}
          />
          <FirstMoveChoice
            legend={t("home.who_begins")}
            value={first}
            onChange={(color) => change({ first: color })}
          />
        </div>
      </details>
      {player && !player.member && (
        <p class="muted">{rich("home.register_to_rate", { register: "/register", login: "/login" })}</p>
      )}
    </section>
  );
}
