import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type Position, positionText } from "../../board/rules";
import { colorName } from "../../board/words";
import { Dialog } from "../../ui/dialog";
import { NewGame } from "./new-game";

/** A button that starts a new game from `position`; nothing if nobody can move there. */
export function PlayFromHere({ position }: { position: Position }): JSX.Element | null {
  const [open, setOpen] = useState(false);
  const { turn } = position;
  const text = positionText(position);
  if (!turn || !text) return null;
  return (
    <>
      <button type="button" aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Play from here
      </button>
      {open && (
        <Dialog title={`Play from here: ${colorName(turn)} to move`} onClose={() => setOpen(false)}>
          <NewGame position={text} />
        </Dialog>
      )}
    </>
  );
}
