import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { colorName } from "../../board/words";
import { facts, gap, rich, t } from "../../i18n/t";
import { browserStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color } from "../../net/messages";
import { FirstMoveChoice } from "../../shared/new-game/fields";
import { expectGame } from "../../shared/pairings";
import { Switch } from "../../ui/fields";
import { showError } from "../../ui/notices";

/** Kept few, since only players who choose the same clock are paired. */
const CLOCKS = [
  [1, 0, "bullet"],
  [3, 2, "blitz"],
  [5, 3, "blitz"],
  [10, 0, "rapid"],
] as const;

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
                first,
                balanced: options.balanced,
                rated,
              }).then(showError)
            }
          >
            <span class="preset">
              {minutes}+{seconds} <small>{t(`setup.pace.${pace}`)}</small>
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
      <p class="muted">
        {player && !player.member && (
          <>
            {rich("home.register_to_rate", { register: "/register", login: "/login" })}
            {gap()}
          </>
        )}
        {rich("home.see_leaderboard", { leaderboard: "/leaderboard" })}
      </p>
    </section>
  );
}
