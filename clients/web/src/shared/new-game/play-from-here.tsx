import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Position, positionText } from "../../board/rules";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import { Dialog } from "../../ui/dialog";
import { NewGameForm } from "./form";

/** A button that starts a new game from `position`; nothing if nobody can move there. */
export function PlayFromHere({ position }: { position: Position }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const { turn } = position;
  const text = positionText(position);
  if (!turn || !text) return null;
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {t("game.play_from_here")}
      </button>
      {open && (
        <Dialog
          title={t("game.play_from_here_title", { color: colorName(turn) })}
          onClose={() => setOpen(false)}
        >
          <NewGameForm position={text} />
        </Dialog>
      )}
    </>
  );
}
