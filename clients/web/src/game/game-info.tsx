import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { ShareLink, siteAddress } from "../invite/share-link";
import { gamePath } from "../lib/router";
import { timeControlInFull, timeControlName } from "../lib/words";
import { TransferDialog } from "../player/transfer-dialog";
import { Dialog } from "../ui/dialog";
import { Icon } from "../ui/icon";
import type { Game } from "./table";

export function GameInfo({ game: { room, state, me } }: { game: Game }): JSX.Element {
  const [dialog, setDialog] = useState<"share" | "transfer" | null>(null);
  const close = (): void => setDialog(null);
  const { clock, public: listed } = room.settings;
  return (
    <section class="card game-info" aria-label="About this game">
      <p>
        <b title={timeControlInFull(clock)}>{timeControlName(clock)}</b> · {listed ? "Public" : "Private"}
      </p>
      <p class="muted">
        <Icon name="eye" /> {room.spectators} watching
      </p>
      <div class="links">
        <button type="button" class="link" onClick={() => setDialog("share")}>
          Share
        </button>
        {state.turn && me && (
          <button type="button" class="link" onClick={() => setDialog("transfer")}>
            Switch device
          </button>
        )}
        {state.turn && !me && <a href="/continue">Is this your game?</a>}
      </div>
      {dialog === "transfer" && <TransferDialog onClose={close} />}
      {dialog === "share" && (
        <Dialog title="Share this game" onClose={close}>
          <ShareLink link={siteAddress() + gamePath(room.game)} label="Link to this game" code={room.game}>
            Anyone who has it can watch
          </ShareLink>
        </Dialog>
      )}
    </section>
  );
}
