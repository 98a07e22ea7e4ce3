import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { lazy } from "../../ui/lazy";
import type { ExportDialogProps } from "./export-dialog";

const ExportDialog = lazy<ExportDialogProps>(
  async () => (await import("./export-dialog")).ExportDialog,
  "export",
);

interface ExportButtonProps extends Omit<ExportDialogProps, "onClose"> {
  look?: "link";
  children: ComponentChildren;
}

export function ExportButton({ look, children, ...dialog }: ExportButtonProps): JSX.Element {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class={look} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {children}
      </button>
      {open && <ExportDialog {...dialog} onClose={() => setOpen(false)} />}
    </>
  );
}
