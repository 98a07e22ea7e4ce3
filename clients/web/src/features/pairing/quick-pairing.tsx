import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { colorName } from "../../board/words";
import { browserStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color } from "../../net/messages";
import { FirstMoveChoice } from "../../shared/new-game/fields";
import { expectGame } from "../../shared/pairings";
import { Switch } from "../../ui/fields";
import { showError } from "../../ui/notices";

/** Kept few, since only players who choose the same clock are paired. */
const CLOCKS: [minutes: number, seconds: number, pace: string][] = [
  [1, 0, "Bullet"],
  [3, 2, "Blitz"],
  [5, 3, "Blitz"],
  [10, 0, "Rapid"],
];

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
    <section class="card stack quick-pairing" aria-label="Quick pairing">
      <h2>
        Quick pairing <small>with whoever is near your strength</small>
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
              {minutes}+{seconds} <small>{pace}</small>
            </span>
          </button>
        ))}
      </div>
      <details>
        <summary>
          {rated ? "Rated" : "Casual"} · {colorName(first)} first{options.balanced && " · balanced opening"}
        </summary>
        <div class="stack">
          {player?.member && (
            <Switch
              label="Play for rating"
              detail="Against members only, without takebacks"
              on={rated}
              onChange={(on) => change({ rated: on })}
            />
          )}
          <Switch
            label="Opening drawn by lot"
            detail="A few random moves that leave the game even"
            on={options.balanced}
            onChange={(balanced) => change({ balanced })}
          />
          <FirstMoveChoice legend="Who begins" value={first} onChange={(color) => change({ first: color })} />
        </div>
      </details>
      <p class="muted">
        {player && !player.member && (
          <>
            <a href="/register">Register</a> or <a href="/login">log in</a> to play for a rating.{" "}
          </>
        )}
        See the <a href="/leaderboard">leaderboard</a>.
      </p>
    </section>
  );
}
