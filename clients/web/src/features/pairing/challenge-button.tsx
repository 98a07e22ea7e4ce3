import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Player } from "../../net/messages";
import { NewGame } from "../../shared/new-game/new-game";
import { Dialog } from "../../ui/dialog";

export function ChallengeButton({ opponent }: { opponent: Player }): JSX.Element {
  const [open, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button type="button" class="primary" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Challenge
      </button>
      {open && (
        <Dialog title={`Challenge ${opponent.name}`} onClose={close}>
          <NewGame challenge={{ opponent, onSent: close }} />
        </Dialog>
      )}
    </>
  );
}
