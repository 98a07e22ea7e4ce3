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
import { isOn } from "../../net/site";
import { Choice, Switch } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { expectGame } from "../pairings";
import { isSlow } from "../slow";
import { timeControlInFull } from "../words";
import { CLOCK_FORM, ClockFields, type ClockForm, timeControlOf } from "./clock-fields";
import { rememberCreatedHere } from "./created-here";
import { colorChoice, FirstMoveChoice } from "./fields";
import "./new-game.lazy.css";

/** The form's choices that are offered again next time. */
interface Setup extends ClockForm {
  opponent: "friend" | "computer";
  level: (typeof LEVELS)[number];
  balanced: boolean;
  color: Color | "random";
  /** "none", "slow", "custom", or a preset as minutes+seconds. */
  clock: string;
  custom: "game" | "move";
  listed: boolean;
  rated: boolean;
}

const DEFAULTS: Setup = {
  opponent: "friend",
  level: "2",
  balanced: false,
  color: "random",
  clock: "none",
  custom: "game",
  ...CLOCK_FORM,
  listed: false,
  rated: false,
};

const CLOCKS = [
  ["none", "untimed"],
  ["1+0", "bullet"],
  ["3+2", "blitz"],
  ["5+3", "blitz"],
  ["10+0", "rapid"],
  ["15+10", "rapid"],
  ["30+0", "classical"],
  ["slow", "slow"],
  ["custom", "custom"],
] as const;

const LEVELS = ["1", "2", "3", "4", "5", "6", "7", "8"] as const;

function timeControl(setup: Setup): TimeControl | null {
  const { clock } = setup;
  if (clock === "none") return null;
  if (clock === "custom") return timeControlOf(setup.custom, setup);
  if (clock === "slow") return timeControlOf("days", setup);
  const [minutes = "", increment = ""] = clock.split("+");
  return timeControlOf("game", { ...setup, minutes, increment });
}

/** The nearest choices that make a slow game. */
function slowed(setup: Setup): Setup {
  const clock = isSlow({ clock: timeControl(setup) }) ? setup.clock : "slow";
  const { amount, unit } = setup.unit === "hours" || setup.unit === "days" ? setup : CLOCK_FORM;
  return { ...setup, clock, custom: "move", amount, unit };
}

interface NewGameProps {
  /** Where the game starts. */
  position?: string;
  challenge?: { opponent: Player; online: boolean; onSent: () => void };
}

/** The form for a new game. With either prop it is meant for a dialog, and has no card or heading. */
export function NewGame({ position, challenge }: NewGameProps): JSX.Element {
  const { site, player } = useStore(connection.session);
  // A dialog remembers its own choices, and leaves those of the home page alone.
  const memory = position || challenge ? "new-game-dialog" : "new-game";
  // It stays as it opened, also if the opponent comes or goes meanwhile.
  const [slowOnly] = useState(challenge?.online === false);
  const [setup, setSetup] = useState<Setup>(() => {
    const stored = { ...DEFAULTS, ...browserStorage.read<Setup>(memory) };
    if (!CLOCKS.some(([clock]) => clock === stored.clock)) stored.clock = DEFAULTS.clock;
    return slowOnly ? slowed(stored) : stored;
  });
  // Not stored with the other choices: each new game starts from the server's default.
  const [first, setFirst] = useState<Color | null>(null);
  const change = (part: Partial<Setup>): void => setSetup((earlier) => ({ ...earlier, ...part }));
  const hasComputer = isOn("computer") && !challenge;
  const computer = setup.opponent === "computer" && hasComputer ? Number(setup.level) : null;
  const hasLobby = site?.lobby !== false && !computer && !challenge;
  const clock = timeControl(setup);
  const slow = isSlow({ clock });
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
      const message = { type: "challenge", player: challenge.opponent.id, ...terms } as const;
      const refusal = await (slow ? connection.attempt(message) : expectGame(message));
      if (refusal) return refusal;
      if (slow) showToast(t("setup.challenge_waits"));
      challenge.onSent();
      return null;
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
      {slowOnly && <p class="note">{t("setup.offline")}</p>}
      {hasComputer && (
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
          columns={5}
          choices={CLOCKS.slice(slowOnly ? -2 : 0).map(([value, pace]) => [
            value,
            <span key={value} class="preset">
              {value === "none" || value === "slow" || value === "custom" ? t(`setup.clock.${value}`) : value}{" "}
              <small>{t(`setup.pace.${pace}`)}</small>
            </span>,
          ])}
          onChange={(value) => change({ clock: value })}
        />
        {clock && clock.initial_ms > 0 && (
          <small class="explanation">{facts(timeControlInFull(clock), slow && t("setup.slow_detail"))}</small>
        )}
      </div>
      {setup.clock === "custom" && !slowOnly && (
        <Choice
          legend={t("setup.time_for")}
          value={setup.custom}
          choices={[
            ["game", t("setup.whole_game")],
            ["move", t("setup.each_move")],
          ]}
          onChange={(custom) => change({ custom })}
        />
      )}
      {(setup.clock === "custom" || setup.clock === "slow") && (
        <ClockFields
          kind={setup.clock === "slow" ? "days" : setup.custom}
          form={setup}
          onChange={change}
          slowOnly={slowOnly}
        />
      )}
      {canRate && (
        <Switch
          label={t("terms.rated_label")}
          detail={clock ? t("setup.rated_detail") : t("setup.rated_needs_clock")}
          on={rated}
          onChange={(on) => change({ rated: on, clock: clock ? setup.clock : "10+0" })}
        />
      )}
      <details class="more-settings" open={position !== undefined}>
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
