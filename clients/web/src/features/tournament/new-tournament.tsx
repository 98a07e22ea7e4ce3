import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, System } from "../../net/messages";
import { FirstMoveChoice, timeControlOf } from "../../shared/new-game/fields";
import { Choice, Switch, TextField } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";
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
        ]}
        onChange={(system) => change({ system })}
      />
      <Choice
        legend={t("organise.games")}
        value={form.where}
        choices={[
          ["online", t("organise.online")],
          ["boards", t("organise.real_boards")],
        ]}
        onChange={(where) => change({ where })}
      />
      <div class="inline-form">
        {form.system === "swiss" && number("rounds", t("organise.rounds"), [1, 30])}
        {online && number("minutes", t("setup.minutes"), [0.1, 1440])}
        {online && number("increment", t("setup.increment"), [0, 3600])}
      </div>
      {online && (
        <FirstMoveChoice
          value={form.first ?? site?.first ?? "white"}
          onChange={(first) => change({ first })}
        />
      )}
      {online && toggle("rated", t("terms.rated_label"), t("organise.rated_detail"))}
      {site?.lobby && toggle("public", t("organise.public"), t("organise.public_detail"))}
      <details>
        <summary>{t("setup.more")}</summary>
        <div class="stack">
          {online && toggle("balanced", t("organise.balanced"), t("organise.balanced_detail"))}
          {online && toggle("chat", t("organise.chat"), t("organise.chat_detail"))}
          {online && toggle("bots", t("organise.bots"), t("organise.bots_detail"))}
          <div class="inline-form">
            {online && number("grace", t("organise.grace"), [0.1, 60])}
            {number("rest", t("organise.rest"), [0, 3600])}
            {number("brightwell", t("organise.brightwell"), [0, 100])}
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
