import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rememberCreatedHere } from "../invite/waiting-room";
import { gamePath, navigate } from "../lib/router";
import { browserShelf } from "../lib/storage";
import { useStore } from "../lib/store";
import { colorName, timeControlInFull } from "../lib/words";
import { connection } from "../net/connection";
import type { Color, TimeControl } from "../net/messages";
import { Chip, Choice, Switch, useSubmission } from "../ui/fields";

/** The form's choices that are offered again next time. */
interface Setup {
  color: Color | "random";
  /** "none", "custom", or a preset as minutes+seconds. */
  clock: string;
  minutes: string;
  increment: string;
  listed: boolean;
}

const DEFAULTS: Setup = { color: "random", clock: "none", minutes: "20", increment: "0", listed: false };

const CLOCKS: [value: string, name: string, pace: string][] = [
  ["none", "None", "Untimed"],
  ["1+0", "1+0", "Bullet"],
  ["3+2", "3+2", "Blitz"],
  ["5+0", "5+0", "Blitz"],
  ["10+0", "10+0", "Rapid"],
  ["15+10", "15+10", "Rapid"],
  ["30+0", "30+0", "Classical"],
  ["custom", "Custom", "Your own"],
];

function timeControl({ clock, minutes, increment }: Setup): TimeControl | null {
  if (clock === "none") return null;
  const [initial, added] = clock === "custom" ? [minutes, increment] : clock.split("+");
  return { initial_ms: Math.round(Number(initial) * 60) * 1000, increment_ms: Number(added) * 1000 };
}

const colorChoice = <T extends Color | "random">(color: T): [T, JSX.Element] => [
  color,
  <>
    <Chip color={color} /> {color === "random" ? "Random" : colorName(color)}
  </>,
];

/** Given a `position`, it starts from there, and stands in a dialog that has the heading. */
export function NewGame({ position }: { position?: string }): JSX.Element {
  const { site } = useStore(connection.session);
  const [setup, setSetup] = useState<Setup>(() => ({ ...DEFAULTS, ...browserShelf.read<Setup>("new-game") }));
  // Not remembered, so that one game's exception does not quietly become the rule.
  const [first, setFirst] = useState<Color | null>(null);
  const change = (part: Partial<Setup>): void => setSetup((earlier) => ({ ...earlier, ...part }));
  const hasLobby = site?.lobby !== false;
  const clock = timeControl(setup);

  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.ask({
      type: "create",
      color: setup.color,
      first,
      position,
      clock,
      public: setup.listed && hasLobby,
    });
    if (reply.type !== "joined") return reply.type === "error" ? reply : null;
    browserShelf.write("new-game", setup);
    rememberCreatedHere(reply.game);
    navigate(gamePath(reply.game));
    return null;
  });

  return (
    <form class={position ? "stack" : "card stack new-game"} aria-label="New game" onSubmit={onSubmit}>
      {!position && <h2>New game</h2>}
      <div>
        <Choice
          legend="Clock"
          value={setup.clock}
          choices={CLOCKS.map(([value, name, pace]) => [
            value,
            <span key={value} class="preset">
              {name} <small>{pace}</small>
            </span>,
          ])}
          onChange={(value) => change({ clock: value })}
        />
        {clock && <small class="explanation">{timeControlInFull(clock)}</small>}
      </div>
      {setup.clock === "custom" && (
        <div class="inline-form">
          <label class="field">
            Minutes each
            <input
              type="number"
              required
              min={0.1}
              max={1440}
              step="any"
              value={setup.minutes}
              onInput={(event) => change({ minutes: event.currentTarget.value })}
            />
          </label>
          <label class="field">
            Seconds per move
            <input
              type="number"
              required
              min={0}
              max={3600}
              value={setup.increment}
              onInput={(event) => change({ increment: event.currentTarget.value })}
            />
          </label>
        </div>
      )}
      <div class="sides">
        <Choice
          legend="Your colour"
          value={setup.color}
          choices={(["white", "random", "black"] as const).map(colorChoice)}
          onChange={(color) => change({ color })}
        />
        {!position && (
          <Choice
            legend="First move"
            value={first ?? site?.first ?? "white"}
            choices={(["white", "black"] as const).map(colorChoice)}
            onChange={setFirst}
          />
        )}
      </div>
      {hasLobby && (
        <Switch
          label="Public game"
          detail={
            setup.listed
              ? "Listed here for anyone to join or watch"
              : "Off: only people with the link can find it"
          }
          on={setup.listed}
          onChange={(listed) => change({ listed })}
        />
      )}
      {problem}
      <button type="submit" class="primary large">
        Create game
      </button>
    </form>
  );
}
