import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Player } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { useSubmission } from "../../ui/submission";
import { showRecoveryCodes } from "./recovery-codes";

interface RecoveryCardProps {
  player: Player;
  /** How many codes are unused, once that is known. */
  left: number | undefined;
  onChange: () => void;
}

export function RecoveryCard({ player, left, onChange }: RecoveryCardProps): JSX.Element {
  const [isAsking, setAsking] = useState(false);
  function close(): void {
    setAsking(false);
    onChange();
  }
  return (
    <section class="card stack" aria-label={t("recovery.heading")}>
      <h2>{t("recovery.heading")}</h2>
      <p class="muted">{t("recovery.purpose")}</p>
      {left === 0 && <p class="note">{t("recovery.none_left")}</p>}
      {!!left && <p>{t("recovery.left", { count: left })}</p>}
      <button type="button" aria-haspopup="dialog" onClick={() => setAsking(true)}>
        {t("recovery.make")}
      </button>
      {isAsking && <NewCodesDialog player={player} onClose={close} />}
    </section>
  );
}

function NewCodesDialog({ player, onClose }: { player: Player; onClose: () => void }): JSX.Element {
  const [password, setPassword] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.query({ type: "new_recovery_codes", password }, "recovery_codes");
    if (reply.type === "error") return reply;
    onClose();
    showRecoveryCodes({ player, codes: reply.codes, occasion: "replaced" });
    return null;
  });
  return (
    <Dialog title={t("recovery.make_question")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <p>{t("recovery.make_text")}</p>
        <input hidden readOnly autocomplete="username" value={player.name} />
        <TextField
          label={t("members.password")}
          autocomplete="current-password"
          value={password}
          onChange={setPassword}
        />
        {problem}
        <button type="submit" class="primary">
          {t("recovery.make")}
        </button>
      </form>
    </Dialog>
  );
}
