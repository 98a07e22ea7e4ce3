import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { tournamentPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, System } from "../../net/messages";
import { FirstMoveChoice, timeControlOf } from "../../shared/new-game/fields";
import { Choice, NumberField, Switch, TextField } from "../../ui/fields";
import { useSubmission } from "../../ui/submission";

const DEFAULTS = {
  name: "",
  system: "swiss" as System,
  where: "online" as "online" | "boards",
  first: null as Color | null,
  rounds: "5",
  minutes: "10",
  increment: "0",
  grace: "3",
  rest: "15",
  brightwell: "6",
  rated: false,
  balanced: false,
  chat: true,
  bots: false,
  public: false,
};
type Form = typeof DEFAULTS;
type KeyOf<Value> = { [Key in keyof Form]: Form[Key] extends Value ? Key : never }[keyof Form];

export function NewTournament(): JSX.Element {
  const { site } = useStore(connection.session);
  const [form, setForm] = useState(DEFAULTS);
  const change = (part: Partial<Form>): void => setForm((earlier) => ({ ...earlier, ...part }));
  const online = form.where === "online";

  const { onSubmit, problem } = useSubmission(async () => {
    const { name, system, first, rated, balanced, chat, bots } = form;
    const clock = timeControlOf(form.minutes, form.increment);
    const reply = await connection.query(
      {
        type: "create_tournament",
        name: name.trim(),
        system,
        rounds: system === "swiss" ? Number(form.rounds) : null,
        public: form.public,
        break_ms: Number(form.rest) * 1000,
        brightwell: Number(form.brightwell),
        ...(online
          ? {
              clock,
              first,
              rated,
              balanced,
              chat,
              bots,
              first_move_ms: Math.round(Number(form.grace) * 60_000),
            }
          : { over_the_board: true }),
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
    <form class="card stack" aria-label="New tournament" onSubmit={onSubmit}>
      <h2>New tournament</h2>
      <TextField label="Name" value={form.name} onChange={(name) => change({ name })} />
      <Choice
        legend="System"
        value={form.system}
        choices={[
          ["swiss", "Swiss"],
          ["round_robin", "Round robin"],
          ["double_round_robin", "Double round robin"],
        ]}
        onChange={(system) => change({ system })}
      />
      <Choice
        legend="Games"
        value={form.where}
        choices={[
          ["online", "Online"],
          ["boards", "On real boards"],
        ]}
        onChange={(where) => change({ where })}
      />
      <div class="inline-form">
        {form.system === "swiss" && number("rounds", "Rounds", [1, 30])}
        {online && number("minutes", "Minutes each", [0.1, 1440])}
        {online && number("increment", "Seconds added a move", [0, 3600])}
      </div>
      {online && (
        <FirstMoveChoice
          value={form.first ?? site?.first ?? "white"}
          onChange={(first) => change({ first })}
        />
      )}
      {online &&
        toggle(
          "rated",
          "Rated",
          "For members only, whose profiles then show their moves and results. Off: guests can enter too",
        )}
      {site?.lobby && toggle("public", "Open to all", "Listed on this page. Off: by link only")}
      <details>
        <summary>More settings</summary>
        <div class="stack">
          {online &&
            toggle(
              "balanced",
              "Balanced openings",
              "Each game begins with a few random moves that leave it even",
            )}
          {online && toggle("chat", "Chat", "In the tournament’s games")}
          {online && toggle("bots", "Bots", "Bot accounts can enter")}
          <div class="inline-form">
            {online && number("grace", "Minutes to make a first move", [0.1, 60])}
            {number("rest", "Seconds between rounds", [0, 3600])}
            {number("brightwell", "Brightwell constant", [0, 100])}
          </div>
        </div>
      </details>
      {problem}
      <button type="submit" class="primary large">
        Create tournament
      </button>
    </form>
  );
}
