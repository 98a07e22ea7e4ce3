import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { colorName } from "../../board/words";
import { facts, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, Player, TimeControl } from "../../net/messages";
import { Choice, Switch } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";
import { useSubmission } from "../../ui/submission";
import { expectGame } from "../pairings";
import { timeControlInFull } from "../words";
import { rememberCreatedHere } from "./created-here";
import { colorChoice, FirstMoveChoice, timeControlOf } from "./fields";

/** The form's choices that are offered again next time. */
interface Setup {
  opponent: "friend" | "computer";
  level: (typeof LEVELS)[number];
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

const CLOCKS = [
  ["none", "untimed"],
  ["1+0", "bullet"],
  ["3+2", "blitz"],
  ["5+0", "blitz"],
  ["10+0", "rapid"],
  ["15+10", "rapid"],
  ["30+0", "classical"],
  ["custom", "custom"],
] as const;

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"] as const;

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
    setup.color === "random"
      ? t("setup.random_color")
      : t("setup.you_play", { color: colorName(setup.color) }),
    !position && t("terms.first", { color: colorName(first ?? site?.first ?? "white") }),
    !position && setup.balanced && t("setup.brief_balanced"),
    hasLobby && setup.listed && t("setup.brief_public"),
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
    <form class={inDialog ? "stack" : "card stack new-game"} aria-label={t("game.new")} onSubmit={onSubmit}>
      {!inDialog && <h2>{t("game.new")}</h2>}
      {!challenge && (
        <Choice
          legend={t("setup.opponent")}
          value={setup.opponent}
          choices={[
            ["friend", t("setup.friend")],
            ["computer", t("setup.computer")],
          ]}
          onChange={(opponent) => change({ opponent })}
        />
      )}
      {computer && (
        <div class="levels">
          <Choice
            legend={t("setup.level")}
            value={setup.level}
            choices={LEVELS.map((level) => [level, level] as const)}
            onChange={(level) => change({ level })}
          />
          <small class="explanation">{t(`setup.level.${setup.level}`)}</small>
        </div>
      )}
      <div>
        <Choice
          legend={t("terms.clock")}
          value={setup.clock}
          choices={CLOCKS.map(([value, pace]) => [
            value,
            <span key={value} class="preset">
              {value === "none" || value === "custom" ? t(`setup.clock.${value}`) : value}{" "}
              <small>{t(`setup.pace.${pace}`)}</small>
            </span>,
          ])}
          onChange={(value) => change({ clock: value })}
        />
        {clock && <small class="explanation">{timeControlInFull(clock)}</small>}
      </div>
      {setup.clock === "custom" && (
        <div class="inline-form">
          <NumberField
            label={t("setup.minutes")}
            range={[0.1, 1440]}
            fractions
            value={setup.minutes}
            onChange={(minutes) => change({ minutes })}
          />
          <NumberField
            label={t("setup.increment")}
            range={[0, 3600]}
            value={setup.increment}
            onChange={(increment) => change({ increment })}
          />
        </div>
      )}
      {canRate && (
        <Switch
          label={t("terms.rated_label")}
          detail={clock ? t("setup.rated_detail") : t("setup.rated_needs_clock")}
          on={rated}
          onChange={(on) => change({ rated: on, clock: clock ? setup.clock : "10+0" })}
        />
      )}
      <details class="more-settings" open={inDialog !== undefined}>
        <summary>
          {t("setup.more")} <small>{facts(...inBrief)}</small>
        </summary>
        <div class="stack">
          <div class="sides">
            <Choice
              legend={t("setup.your_color")}
              value={setup.color}
              choices={(["white", "random", "black"] as const).map(colorChoice)}
              onChange={(color) => change({ color })}
            />
            {!position && <FirstMoveChoice value={first ?? site?.first ?? "white"} onChange={setFirst} />}
          </div>
          {!position && (
            <Switch
              label={t("terms.balanced_label")}
              detail={t("setup.balanced_detail")}
              on={setup.balanced}
              onChange={(balanced) => change({ balanced })}
            />
          )}
          {hasLobby && (
            <Switch
              label={t("setup.public")}
              detail={
                setup.listed
                  ? t("setup.public_on")
                  : rated
                    ? t("setup.public_off_rated")
                    : t("setup.public_off")
              }
              on={setup.listed}
              onChange={(listed) => change({ listed })}
            />
          )}
        </div>
      </details>
      {problem}
      <button type="submit" class="primary large">
        {challenge ? t("setup.send_challenge") : computer ? t("setup.play_computer") : t("setup.create")}
      </button>
    </form>
  );
}
