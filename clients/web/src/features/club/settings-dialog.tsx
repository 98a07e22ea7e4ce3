import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../../i18n/t";
import { navigate } from "../../lib/router";
import { connection, type Refusal } from "../../net/connection";
import { changedIn } from "../../shared/changed";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { useSubmission } from "../../ui/submission";
import { AccessField } from "./access-field";
import { type KnownClub, mayActAsOwner } from "./known-club";

export function SettingsDialog({ known, onClose }: { known: KnownClub; onClose: () => void }): JSX.Element {
  const { club, page, reload } = known;
  const [opened] = useState({
    name: club.name,
    notice: page.notice,
    access: club.access,
    time_zone: page.time_zone,
  });
  const [form, setForm] = useState(opened);
  const onChange = (part: Partial<typeof form>): void => setForm({ ...form, ...part });
  const zones = [...new Set([opened.time_zone, "UTC", ...Intl.supportedValuesOf("timeZone")])].sort();
  const isOwner = mayActAsOwner(known);

  const { onSubmit, run, problem } = useSubmission(async () => {
    const changed = changedIn(opened, { ...form, name: form.name.trim() });
    const question = { title: t("club.open_question"), text: t("club.open_text"), action: t("club.open") };
    if (changed.access === "open" && !(await confirm(question))) return null;
    const refusal = await connection.attempt({ type: "change_club", club: club.club, ...changed });
    reload();
    if (!refusal) onClose();
    return refusal;
  });

  async function remove(): Promise<Refusal | null> {
    const text = rich("club.delete_text", { name: <bdi>{club.name}</bdi> });
    if (!(await confirm({ title: t("club.delete_question"), text, action: t("club.delete") }))) return null;
    const refusal = await connection.attempt({ type: "delete_club", club: club.club });
    if (!refusal) navigate("/clubs", { replace: true });
    return refusal;
  }

  return (
    <Dialog title={t("club.settings")} insists={form !== opened} onClose={onClose}>
      <form class="stack club-settings" onSubmit={onSubmit}>
        <TextField label={t("club.name")} value={form.name} onChange={(name) => onChange({ name })} />
        <label class="field">
          {t("club.notice")}
          <textarea
            rows={5}
            maxLength={1000}
            value={form.notice}
            onInput={(event) => onChange({ notice: event.currentTarget.value })}
          />
        </label>
        <label class="field">
          {t("club.time_zone")}
          <select
            value={form.time_zone}
            onChange={(event) => onChange({ time_zone: event.currentTarget.value })}
          >
            {zones.map((zone) => (
              <option key={zone} value={zone} lang="en">
                {zone.replaceAll("_", " ")}
              </option>
            ))}
          </select>
        </label>
        {isOwner && <AccessField value={form.access} onChange={(access) => onChange({ access })} />}
        {problem}
        <button type="submit" class="primary">
          {t("club.save")}
        </button>
        {isOwner && (
          <button type="button" aria-haspopup="dialog" onClick={() => run(remove)}>
            {t("club.delete")}
          </button>
        )}
      </form>
    </Dialog>
  );
}
