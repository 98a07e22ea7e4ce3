import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { MINUTE_MS } from "../../lib/time";
import { connection } from "../../net/connection";
import type { ClubMessage, Color, System } from "../../net/messages";
import { CLOCK_FORM, ClockFields, type ClockKind, timeControlOf } from "../../shared/new-game/clock-fields";
import { FirstMoveChoice } from "../../shared/new-game/fields";
import { isSlow } from "../../shared/slow";
import { Choice, Switch, TextField } from "../../ui/fields";
import { lazy } from "../../ui/lazy";
import { NumberField } from "../../ui/number-field";
import { useSubmission } from "../../ui/submission";
import { type EventForm, eventFormOf, FinalsFields, optionsOf, PairingFields } from "./event-fields";
import { StartField, startOf } from "./start-field";

const ClubFields = lazy(async () => (await import("./club-fields")).ClubFields, "club");

const DEFAULTS = {
  name: "",
  system: "swiss" as System,
  where: "online" as "online" | "boards",
  first: null as Color | null,
  rounds: "5",
  kind: "game" as ClockKind,
  ...CLOCK_FORM,
  minutes: "10",
  allAtOnce: true,
  grace: "3",
  rest: "15",
  brightwell: "6",
  rated: false,
  balanced: false,
  chat: true,
  bots: false,
  public: false,
  duration: "60",
  arenaGrace: "0.5",
  paired: false,
  start: "",
  clubOnly: true,
  weekly: false,
  season: "",
};
type Form = typeof DEFAULTS;
type KeyOf<Value> = { [Key in keyof Form]: Form[Key] extends Value ? Key : never }[keyof Form];

/** An arena lives on many short games. */
const usualClock = (system: System): Pick<Form, "minutes" | "increment"> =>
  system === "arena"
    ? { minutes: "3", increment: "2" }
    : { minutes: DEFAULTS.minutes, increment: DEFAULTS.increment };

/** With a `club`, it makes an event of that. */
export function NewTournament({ club }: { club?: ClubMessage }): JSX.Element {
  const { site } = useStore(connection.session);
  const [form, setForm] = useState(DEFAULTS);
  const change = (part: Partial<Form>): void => setForm((earlier) => ({ ...earlier, ...part }));
  const [chosen, setChosen] = useState<Partial<EventForm>>({});
  const isArena = form.system === "arena";
  const online = isArena || form.where === "online";
  const paired = online && form.paired;
  const event = { ...eventFormOf({ drafts: !online }), ...chosen, ...(paired && ({ finals: "0" } as const)) };
  const eventProps = {
    form: event,
    onChange: (part: Partial<EventForm>) => setChosen({ ...chosen, ...part }),
  };
  const kind = isArena ? "game" : form.kind;
  const clock = timeControlOf(kind, form);
  const usual = usualClock(form.system);
  const hasOwnClock = form.minutes !== usual.minutes || form.increment !== usual.increment;
  const slow = online && isSlow({ clock });
  const canStartAll = slow && form.system !== "swiss";
  const allAtOnce = canStartAll && form.allAtOnce;
  const hasRounds = !isArena && !allAtOnce;
  const grace = isArena ? "arenaGrace" : "grace";
  const start = startOf(form.start);
  const clubOnly = club !== undefined && form.clubOnly;

  const { onSubmit, problem } = useSubmission(async () => {
    const { name, system, first, rated, balanced, chat, bots } = form;
    const reply = await connection.query(
      {
        type: "create_tournament",
        name: name.trim(),
        system,
        rounds: system === "swiss" ? Number(form.rounds) : null,
        public: form.public && !clubOnly,
        starts_at: start,
        ...(isArena
          ? { duration_ms: Number(form.duration) * MINUTE_MS }
          : { brightwell: Number(form.brightwell) }),
        ...(hasRounds && { break_ms: Number(form.rest) * 1000, ...optionsOf(event) }),
        ...(club && {
          club: club.club,
          club_only: clubOnly,
          weekly: form.weekly && start !== null,
          season: form.season ? Number(form.season) : null,
        }),
        ...(online
          ? {
              clock,
              first,
              rated,
              balanced: balanced || paired,
              games_per_pairing: paired ? 2 : 1,
              chat,
              bots,
              first_move_ms: slow ? null : Math.round(Number(form[grace]) * MINUTE_MS),
              all_at_once: allAtOnce,
            }
          : { over_the_board: true, rated, first }),
      },
      "tournament",
    );
    if (reply.type === "error") return reply;
    navigate(tournamentPath(reply.tournament));
    return null;
  });

  const number = (key: KeyOf<string>, label: string, range: [number, number]): JSX.Element => (
    <NumberField
      label={label}
      range={range}
      fractions={!Number.isInteger(range[0])}
      value={form[key]}
      onChange={(value) => change({ [key]: value })}
    />
  );
  const toggle = (key: KeyOf<boolean>, label: string, detail: string): JSX.Element => (
    <Switch label={label} detail={detail} on={form[key]} onChange={(on) => change({ [key]: on })} />
  );

  return (
    <form class="card stack" aria-label={t("organise.new")} onSubmit={onSubmit}>
      <h2>{t("organise.new")}</h2>
      <TextField label={t("organise.name")} value={form.name} onChange={(name) => change({ name })} />
      <Choice
        legend={t("organise.system")}
        value={form.system}
        choices={[
          ["swiss", t("organise.swiss")],
          ["round_robin", t("tournament.system.round_robin")],
          ["double_round_robin", t("tournament.system.double_round_robin")],
          ["arena", t("tournament.system.arena")],
        ]}
        onChange={(system) => change({ system, ...(!hasOwnClock && usualClock(system)) })}
      />
      {isArena && <p class="muted">{t("organise.arena_text")}</p>}
      {isArena && number("duration", t("organise.duration"), [1, 1440])}
      {!isArena && (
        <Choice
          legend={t("organise.games")}
          value={form.where}
          choices={[
            ["online", t("organise.online")],
            ["boards", t("organise.real_boards")],
          ]}
          onChange={(where) => change({ where })}
        />
      )}
      {form.system === "swiss" && number("rounds", t("organise.rounds"), [1, 30])}
      {online && !isArena && (
        <Choice
          legend={t("terms.clock")}
          value={form.kind}
          choices={[
            ["game", t("organise.clock.game")],
            ["days", t("organise.clock.days")],
            ["move", t("organise.clock.move")],
          ]}
          onChange={(kind) => change({ kind })}
        />
      )}
      {online && <ClockFields kind={kind} form={form} onChange={change} />}
      {canStartAll && toggle("allAtOnce", t("organise.all_at_once"), t("organise.all_at_once_detail"))}
      {(online || event.finals !== "0") && (
        <FirstMoveChoice
          value={form.first ?? site?.first ?? "white"}
          onChange={(first) => change({ first })}
        />
      )}
      {hasRounds && !paired && <FinalsFields {...eventProps} />}
      {!online && <PairingFields {...eventProps} isEarly />}
      <StartField value={form.start} zone={club?.page?.time_zone} onChange={(start) => change({ start })} />
      {club && <ClubFields club={club} form={form} hasStart={start !== null} onChange={change} />}
      {toggle(
        "rated",
        t("terms.rated_label"),
        t(!online ? "event.rated_detail" : clubOnly ? "organise.rated_in_club" : "organise.rated_detail"),
      )}
      {site?.lobby && !clubOnly && toggle("public", t("organise.public"), t("organise.public_detail"))}
      <details>
        <summary>{t("setup.more")}</summary>
        <div class="stack">
          {online && toggle("paired", t("organise.paired"), t("organise.paired_detail"))}
          {online && !paired && toggle("balanced", t("organise.balanced"), t("organise.balanced_detail"))}
          {online && toggle("chat", t("organise.chat"), t("organise.chat_detail"))}
          {online && toggle("bots", t("organise.bots"), t("organise.bots_detail"))}
          {online && hasRounds && <PairingFields {...eventProps} isEarly />}
          <div class="inline-form">
            {online && !slow && number(grace, t("organise.grace"), [0.1, 60])}
            {hasRounds && !event.drafts && number("rest", t("organise.rest"), [0, 3600])}
            {!isArena && number("brightwell", t("organise.brightwell"), [0, 100])}
          </div>
        </div>
      </details>
      {problem}
      <button type="submit" class="primary large">
        {t("organise.create")}
      </button>
    </form>
  );
}
