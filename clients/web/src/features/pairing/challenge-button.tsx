import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import type { Player } from "../../net/messages";
import { NewGameForm } from "../../shared/new-game/form";
import { Dialog } from "../../ui/dialog";

export function ChallengeButton({ opponent, online }: { opponent: Player; online: boolean }): JSX.Element {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button type="button" class="primary" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("members.challenge")}
      </button>
      {open && (
        <Dialog title={t("members.challenge_name", { name: opponent.name })} onClose={close}>
          <NewGameForm challenge={{ opponent, online, onSent: close }} />
        </Dialog>
      )}
    </>
  );
}
