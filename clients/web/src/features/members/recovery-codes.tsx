// Recovery codes, which the server gives only once. They are held in memory alone, and only while they are shown.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { sentences, t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Player } from "../../net/messages";
import { copyFrom } from "../../ui/clipboard";
import { Dialog, lastingDialog } from "../../ui/dialog";
import { saveFile } from "../../ui/save-file";
import { ignoreAnyTap } from "../../ui/tap-shield";
import "./recovery-codes.lazy.css";

interface Issue {
  player: Player;
  codes: string[];
  occasion: "registered" | "password_changed" | "replaced";
}

export const showRecoveryCodes = (issue: Issue): void => lastingDialog.set(() => <CodesDialog {...issue} />);

const close = (): void => lastingDialog.set(null);

function CodesDialog({ player, codes, occasion }: Issue): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  // An impatient second tap or Enter, meant for the form, must not put them away.
  useLayoutEffect(() => {
    ignoreAnyTap();
    field.current?.focus({ preventScroll: true });
  }, []);
  // They must not wait for the next user of a browser that was logged out in another tab, or from afar.
  useEffect(
    () =>
      connection.listen(
        (message) => message.type === "welcome" && message.player.id !== player.id && close(),
      ),
    [],
  );

  function download(): void {
    const heading = t("recovery.file_heading", { name: player.name, site: location.origin });
    saveFile([heading, "", ...codes, ""].join("\n"), "othello-recovery-codes.txt");
  }

  return (
    <Dialog title={t("recovery.yours")} showsOnce onClose={close}>
      <p>
        {sentences(
          occasion === "password_changed" && t("members.password_changed"),
          occasion !== "registered" && t("recovery.old_void"),
          t("recovery.purpose"),
          t("recovery.keep"),
        )}
      </p>
      <textarea
        ref={field}
        class="recovery-codes"
        readOnly
        rows={codes.length}
        aria-label={t("recovery.heading")}
        value={codes.join("\n")}
      />
      <div class="buttons">
        <button type="button" onClick={async () => field.current && setCopied(await copyFrom(field.current))}>
          {copied ? t("button.copied") : t("button.copy")}
        </button>
        <button type="button" onClick={download}>
          {t("recovery.download")}
        </button>
        <button type="button" class="primary" onClick={close}>
          {t("recovery.saved")}
        </button>
      </div>
    </Dialog>
  );
}
