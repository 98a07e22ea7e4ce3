import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { TournamentMessage } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";
import { useSubmission } from "../../ui/submission";
import { changedIn } from "./changed";
import { eventFormOf, FinalsFields, optionsOf, PairingFields } from "./event-fields";

export function SettingsDialog({
  state,
  onClose,
}: {
  state: TournamentMessage;
  onClose: () => void;
}): JSX.Element {
  const { settings, tournament, round, status } = state;
  const [opened] = useState({
    ...eventFormOf(settings),
    name: state.name,
    rounds: `${settings.rounds}`,
    brightwell: `${settings.brightwell}`,
  });
  const [form, setForm] = useState(opened);
  const onChange = (part: Partial<typeof form>): void => setForm({ ...form, ...part });
  const hasRoundsAhead =
    (status === "waiting" || status === "playing") && round <= settings.rounds && !settings.all_at_once;

  const { onSubmit, problem } = useSubmission(async () => {
    const fieldsOf = (each: typeof form): object => ({
      ...optionsOf(each),
      rounds: Number(each.rounds),
      brightwell: Number(each.brightwell),
    });
    const refusal = await connection.attempt({
      type: "change_tournament",
      tournament,
      ...changedIn(fieldsOf(opened), fieldsOf(form)),
    });
    if (!refusal) onClose();
    return refusal;
  });

  return (
    <Dialog title={t("director.settings")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <TextField label={t("organise.name")} value={form.name} onChange={(name) => onChange({ name })} />
        {hasRoundsAhead && settings.system === "swiss" && (
          <NumberField
            label={t("organise.rounds")}
            range={[Math.max(round, 1), 30]}
            value={form.rounds}
            onChange={(rounds) => onChange({ rounds })}
          />
        )}
        {hasRoundsAhead && <FinalsFields form={form} onChange={onChange} />}
        {!settings.all_at_once && <PairingFields form={form} onChange={onChange} isEarly={round === 0} />}
        <NumberField
          label={t("organise.brightwell")}
          range={[0, 100]}
          value={form.brightwell}
          onChange={(brightwell) => onChange({ brightwell })}
        />
        {problem}
        <button type="submit" class="primary">
          {t("director.save")}
        </button>
      </form>
    </Dialog>
  );
}
