import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { Dialog } from "../../ui/dialog";
import { ImportForm } from "./import-form";
import { type Imported, NOTHING } from "./imports";
import { takeImport } from "./take-import";

export function PasteDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const [{ problems, notes }, setFailed] = useState(NOTHING);
  function take(found: Imported): void {
    setFailed(found);
    if (found.games.length === 0) return;
    onClose();
    takeImport(found);
  }
  return (
    <Dialog title={t("tools.open.paste")} onClose={onClose}>
      <ImportForm problems={problems} notes={notes} onImported={take} />
    </Dialog>
  );
}
