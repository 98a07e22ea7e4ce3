import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate } from "../lib/router";
import { connection, type Refusal } from "../net/connection";
import { isSecondGuest } from "../net/identity";
import type { Player } from "../net/messages";
import { Confirm, Dialog } from "../ui/dialog";
import { useSubmission } from "../ui/fields";
import { showToast } from "../ui/notices";
import { forgetPlayer, playAsSecondGuest } from "./switching";
import { TransferDialog } from "./transfer-dialog";

/** Does nothing when `name` is blank or unchanged. */
export async function rename(name: string): Promise<Refusal | null> {
  if (!name.trim() || name === connection.session.value.player?.name) return null;
  const reply = await connection.ask({ type: "rename", name: name.trim() });
  return reply.type === "error" ? reply : null;
}

export function PlayerDialog({ player, onClose }: { player: Player; onClose: () => void }): JSX.Element {
  const [step, setStep] = useState<"menu" | "transfer" | "forget">("menu");
  const [name, setName] = useState(player.name);
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal = await rename(name);
    if (!refusal) onClose();
    return refusal;
  });

  function forget(): void {
    navigate("/");
    forgetPlayer();
    showToast("This browser now plays as a new guest.");
  }

  function leaveSecondGuest(): void {
    playAsSecondGuest(false);
    onClose();
  }

  if (step === "transfer") return <TransferDialog onClose={onClose} />;
  if (step === "forget") {
    return (
      <Confirm title="Forget this player?" action="Forget" onConfirm={forget} onClose={onClose}>
        This browser will start again as a new guest. The games of <bdi>{player.name}</bdi> can then be
        continued only on a device that already plays as them.
      </Confirm>
    );
  }
  return (
    <Dialog title="You" onClose={onClose}>
      <form class="inline-form" onSubmit={onSubmit}>
        <label class="field">
          Your name
          <input
            value={name}
            required
            autocomplete="nickname"
            onInput={(event) => setName(event.currentTarget.value)}
          />
        </label>
        <button type="submit" class="primary">
          Save
        </button>
      </form>
      {problem}
      <div class="menu">
        <button type="button" onClick={() => setStep("transfer")}>
          Continue on another device <small>Get a one-use code for your name and games</small>
        </button>
        <a class="button" href="/continue" onClick={onClose}>
          Enter a code <small>Pick up here what you began elsewhere</small>
        </a>
        {isSecondGuest() && (
          <button type="button" onClick={leaveSecondGuest}>
            Stop being a second guest <small>Give up this tab’s seats and play as your other tabs do</small>
          </button>
        )}
        <button type="button" onClick={() => setStep("forget")}>
          Not me <small>Clear this player from a shared computer</small>
        </button>
      </div>
    </Dialog>
  );
}
