import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import { changedIn } from "../../shared/changed";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";
import { useSubmission } from "../../ui/submission";
import { eventFormOf, FinalsFields, optionsOf, PairingFields } from "./event-fields";
import { StartField, startOf, typedStart } from "./start-field";
import type { Followed } from "./use-tournament";

export function SettingsDialog({
  followed: { state, club },
  onClose,
}: {
  followed: Followed;
  onClose: () => void;
}): JSX.Element {
  const { settings, tournament, round, status } = state;
  const [opened] = useState({
    ...eventFormOf(settings),
    name: state.name,
    rounds: `${settings.rounds}`,
    brightwell: `${settings.brightwell}`,
    start: typedStart(settings.starts_at),
  });
  const [form, setForm] = useState(opened);
  const onChange = (part: Partial<typeof form>): void => setForm({ ...form, ...part });
  const hasRoundsAhead =
    (status === "waiting" || status === "playing") && round <= settings.rounds && !settings.all_at_once;

  const { onSubmit, problem } = useSubmission(async () => {
    const fieldsOf = ({ start, ...each }: typeof form): object => ({
      ...optionsOf(each),
      rounds: Number(each.rounds),
      brightwell: Number(each.brightwell),
      starts_at: startOf(start) ?? 0,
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
        {status === "waiting" && (
          <StartField
            value={form.start}
            zone={club?.page?.time_zone}
            onChange={(start) => onChange({ start })}
          />
        )}
        {hasRoundsAhead && settings.system === "swiss" && (
          <NumberField
            label={t("organise.rounds")}
            range={[Math.max(round, 1), 30]}
            value={form.rounds}
            onChange={(rounds) => onChange({ rounds })}
          />
        )}
        {hasRoundsAhead && !state.arena && settings.games_per_pairing !== 2 && (
          <FinalsFields form={form} onChange={onChange} />
        )}
        {!settings.all_at_once && !state.arena && (
          <PairingFields form={form} onChange={onChange} isEarly={round === 0} />
        )}
        {!state.arena && (
          <NumberField
            label={t("organise.brightwell")}
            range={[0, 100]}
            value={form.brightwell}
            onChange={(brightwell) => onChange({ brightwell })}
          />
        )}
        {problem}
        <button type="submit" class="primary">
          {t("director.save")}
        </button>
      </form>
    </Dialog>
  );
}
