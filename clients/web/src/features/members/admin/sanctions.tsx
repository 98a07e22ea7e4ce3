import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatDuration } from "../../../i18n/format";
import { shownName } from "../../../i18n/names";
import { gap, rich, sentences, t } from "../../../i18n/t";
import { DAY_MS, HOUR_MS } from "../../../lib/time";
import { connection } from "../../../net/connection";
import type { Dossier, Player } from "../../../net/messages";
import { Dialog } from "../../../ui/dialog";
import { Choice } from "../../../ui/fields";
import { NoteField } from "../../../ui/note-field";
import { request } from "../../../ui/notices";
import { useSubmission } from "../../../ui/submission";

const FIELDS = { mute: "muted", ban: "banned" } as const;
type Sanction = keyof typeof FIELDS;

const LENGTHS_MS = { hour: HOUR_MS, day: DAY_MS, week: 7 * DAY_MS, month: 30 * DAY_MS, ever: null };
type Length = keyof typeof LENGTHS_MS;

function lengthName(length: Length): string {
  const ms = LENGTHS_MS[length];
  if (ms === null) return t("admin.for_good");
  return length === "week" ? t("admin.week") : formatDuration(ms);
}

interface Sanctions {
  /** The buttons that mute and ban, or lift that. An administrator can be neither. */
  buttons: (dossier: Dossier) => JSX.Element[];
  /** Drawn apart from the list, which a guest who goes offline drops out of. */
  dialog: JSX.Element | null;
}

export function useSanctions(onChange: () => void): Sanctions {
  const [asked, setAsked] = useState<{ sanction: Sanction; player: Player } | null>(null);

  function button(dossier: Dossier, sanction: Sanction): JSX.Element {
    const { player } = dossier;
    const holds = dossier[FIELDS[sanction]];
    const lift = (): Promise<void> =>
      request({ type: "moderate", player: player.id, [FIELDS[sanction]]: false }).then(onChange);
    return (
      <button key={sanction} type="button" onClick={holds ? lift : () => setAsked({ sanction, player })}>
        {t(holds ? `admin.un${sanction}` : `admin.${sanction}`)}
      </button>
    );
  }
  function close(): void {
    setAsked(null);
    onChange();
  }
  return {
    buttons: (dossier) => (dossier.admin ? [] : [button(dossier, "mute"), button(dossier, "ban")]),
    dialog: asked && <SanctionDialog {...asked} onClose={close} />,
  };
}

interface SanctionDialogProps {
  sanction: Sanction;
  player: Player;
  onClose: () => void;
}

function SanctionDialog({ sanction, player, onClose }: SanctionDialogProps): JSX.Element {
  const [length, setLength] = useState<Length>("day");
  const [note, setNote] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal = await connection.attempt({
      type: "moderate",
      player: player.id,
      [FIELDS[sanction]]: true,
      duration_ms: LENGTHS_MS[length],
      note: note.trim() || null,
    });
    if (!refusal) onClose();
    return refusal;
  });
  return (
    <Dialog title={t(`admin.${sanction}_question`)} insists={note !== ""} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <Choice
          legend={t("admin.how_long")}
          value={length}
          choices={(Object.keys(LENGTHS_MS) as Length[]).map((each) => [each, lengthName(each)])}
          onChange={setLength}
          columns={3}
        />
        <NoteField label={t("admin.note")} value={note} onChange={setNote} />
        <p aria-live="polite">
          {rich(`admin.${sanction}_text`, { name: <bdi>{shownName(player)}</bdi> })}
          {gap()}
          {sentences(
            sanction === "ban" && t(length === "ever" ? "admin.ban_for_good" : "admin.ban_for_a_time"),
            player.member && !player.member.bot && t("admin.bots_too"),
          )}
        </p>
        {problem}
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {t("button.cancel")}
          </button>
          <button type="submit" class="danger">
            {t(`admin.${sanction}`)}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
