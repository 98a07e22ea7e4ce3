import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { colorName } from "../../board/words";
import { gamePath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, Player, TimeControl } from "../../net/messages";
import { Choice, NumberField, Switch } from "../../ui/fields";
import { useSubmission } from "../../ui/submission";
import { expectGame } from "../pairings";
import { timeControlInFull } from "../words";
import { rememberCreatedHere } from "./created-here";
import { colorChoice, FirstMoveChoice, timeControlOf } from "./fields";

/** The form's choices that are offered again next time. */
interface Setup {
  opponent: "friend" | "computer";
  level: string;
  balanced: boolean;
  color: Color | "random";
  /** "none", "custom", or a preset as minutes+seconds. */
  clock: string;
  minutes: string;
  increment: string;
  listed: boolean;
  rated: boolean;
}

const DEFAULTS: Setup = {
  opponent: "friend",
  level: "2",
  balanced: false,
  color: "random",
  clock: "none",
  minutes: "20",
  increment: "0",
  listed: false,
  rated: false,
};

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

const LEVELS = [
  "Grabs discs and never looks ahead",
  "Has noticed that corners matter",
  "A casual player",
  "Knows good squares from bad",
  "Looks at your reply",
  "A strong club player",
  "Rarely errs, and counts the end out",
  "Full strength",
];

function timeControl({ clock, minutes, increment }: Setup): TimeControl | null {
  if (clock === "none") return null;
  if (clock === "custom") return timeControlOf(minutes, increment);
  const [presetMinutes = "", presetIncrement = ""] = clock.split("+");
  return timeControlOf(presetMinutes, presetIncrement);
}

interface NewGameProps {
  /** Where the game starts. */
  position?: string;
  challenge?: { opponent: Player; onSent: () => void };
}

/** The form for a new game. With either prop it is meant for a dialog, and has no card or heading. */
export function NewGame({ position, challenge }: NewGameProps): JSX.Element {
  const { site, player } = useStore(connection.session);
  // A dialog remembers its own choices, and leaves those of the home page alone.
  const memory = position || challenge ? "new-game-dialog" : "new-game";
  const [setup, setSetup] = useState<Setup>(() => ({
    ...DEFAULTS,
    ...browserStorage.read<Setup>(memory),
  }));
  // Not stored with the other choices: each new game starts from the server's default.
  const [first, setFirst] = useState<Color | null>(null);
  const change = (part: Partial<Setup>): void => setSetup((earlier) => ({ ...earlier, ...part }));
  const computer = setup.opponent === "computer" && !challenge ? Number(setup.level) : null;
  const hasLobby = site?.lobby !== false && !computer && !challenge;
  const clock = timeControl(setup);
  const canRate = player?.member !== undefined && !computer && !position;
  const rated = canRate && setup.rated && clock !== null;
  const inDialog = position ?? challenge;
  const inBrief = [
    setup.color === "random" ? "Random colour" : `You play ${colorName(setup.color)}`,
    !position && `${colorName(first ?? site?.first ?? "white")} first`,
    !position && setup.balanced && "balanced",
    hasLobby && setup.listed && "public",
  ];

  const { onSubmit, problem } = useSubmission(async () => {
    const terms = { color: setup.color, first, clock, rated, balanced: setup.balanced && !position };
    if (challenge) {
      browserStorage.write(memory, setup);
      const refusal = await expectGame({ type: "challenge", player: challenge.opponent.id, ...terms });
      if (!refusal) challenge.onSent();
      return refusal;
    }
    const reply = await connection.ask({
      type: "create",
      ...terms,
      position,
      computer,
      public: setup.listed && hasLobby,
    });
    if (reply.type !== "joined") return reply.type === "error" ? reply : null;
    browserStorage.write(memory, setup);
    rememberCreatedHere(reply.game);
    navigate(gamePath(reply.game));
    return null;
  });

  return (
    <form class={inDialog ? "stack" : "card stack new-game"} aria-label="New game" onSubmit={onSubmit}>
      {!inDialog && <h2>New game</h2>}
      {!challenge && (
        <Choice
          legend="Opponent"
          value={setup.opponent}
          choices={[
            ["friend", "A friend"],
            ["computer", "The computer"],
          ]}
          onChange={(opponent) => change({ opponent })}
        />
      )}
      {computer && (
        <div class="levels">
          <Choice
            legend="Level"
            value={setup.level}
            choices={LEVELS.map((_, index) => [`${index + 1}`, index + 1])}
            onChange={(level) => change({ level })}
          />
          <small class="explanation">{LEVELS[computer - 1]}</small>
        </div>
      )}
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
          <NumberField
            label="Minutes each"
            range={[0.1, 1440]}
            fractions
            value={setup.minutes}
            onChange={(minutes) => change({ minutes })}
          />
          <NumberField
            label="Seconds added a move"
            range={[0, 3600]}
            value={setup.increment}
            onChange={(increment) => change({ increment })}
          />
        </div>
      )}
      {canRate && (
        <Switch
          label="Rated"
          detail={
            clock
              ? "Between members, without takebacks. Your profiles show its moves and result"
              : "Needs a clock, so it adds one"
          }
          on={rated}
          onChange={(on) => change({ rated: on, clock: clock ? setup.clock : "10+0" })}
        />
      )}
      <details class="more-settings" open={inDialog !== undefined}>
        <summary>
          More settings <small>{inBrief.filter(Boolean).join(" · ")}</small>
        </summary>
        <div class="stack">
          <div class="sides">
            <Choice
              legend="Your colour"
              value={setup.color}
              choices={(["white", "random", "black"] as const).map(colorChoice)}
              onChange={(color) => change({ color })}
            />
            {!position && <FirstMoveChoice value={first ?? site?.first ?? "white"} onChange={setFirst} />}
          </div>
          {!position && (
            <Switch
              label="Balanced opening"
              detail="Begin with a few random moves that leave the game even"
              on={setup.balanced}
              onChange={(balanced) => change({ balanced })}
            />
          )}
          {hasLobby && (
            <Switch
              label="Public game"
              detail={
                setup.listed
                  ? "Listed here for anyone to join or watch"
                  : rated
                    ? "Off: by link only, until your profiles show its moves and result"
                    : "Off: only people with the link can find it"
              }
              on={setup.listed}
              onChange={(listed) => change({ listed })}
            />
          )}
        </div>
      </details>
      {problem}
      <button type="submit" class="primary large">
        {challenge ? "Send challenge" : computer ? "Play the computer" : "Create game"}
      </button>
    </form>
  );
}
