import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { gamePath, tournamentPath } from "../../lib/paths";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import type { Game } from "../../shared/game";
import { OpeningName } from "../../shared/game-view/opening-name";
import { TransferDialog } from "../../shared/player/transfer-dialog";
import { timeControlInFull, timeControlName } from "../../shared/words";
import { Dialog } from "../../ui/dialog";
import { Icon } from "../../ui/icon";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { useOpening } from "./use-opening";

export function GameInfo({ game: { room, state, me }, ply }: { game: Game; ply: number }): JSX.Element {
  const opening = useOpening(state, ply);
  const [dialog, setDialog] = useState<"share" | "transfer" | null>(null);
  const close = (): void => setDialog(null);
  const { clock, public: listed } = room.settings;
  return (
    <section class="card game-info" aria-label="About this game">
      <p>
        <b title={timeControlInFull(clock)}>{timeControlName(clock)}</b> ·{" "}
        {room.settings.rated ? "Rated" : listed ? "Public" : "Private"}
        {room.settings.balanced && " · Balanced opening"}
      </p>
      <p class="muted">
        <Icon name="eye" /> {room.spectators} watching
      </p>
      <OpeningName name={opening} />
      <div class="links">
        <button type="button" class="link" onClick={() => setDialog("share")}>
          Share
        </button>
        <ExportButton
          look="link"
          name={`othello-${room.game}`}
          scope="one"
          drawn={room.settings.balanced}
          turnable={room.settings.first === "white" && !room.settings.position}
          write={(style) => fetchExport(`games/${room.game}`, style)}
        >
          Export
        </ExportButton>
        {state.turn && me && (
          <button type="button" class="link" onClick={() => setDialog("transfer")}>
            Switch device
          </button>
        )}
        {room.settings.tournament && <a href={tournamentPath(room.settings.tournament)}>Tournament</a>}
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
