import type { ComponentChildren, ComponentType, JSX } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { t } from "../i18n/t";
import { Store } from "../lib/store";
import { Icon } from "./icon";
import { ignoreSecondTap, TapShield } from "./tap-shield";

/** A dialog that stays while pages and connections come and go. */
export const lastingDialog = new Store<ComponentType | null>(null);

interface DialogProps {
  title: string;
  onClose: () => void;
  /** A tap beside it does not close it. */
  insists?: boolean;
  /** What it holds cannot be shown again, so only a button closes it. */
  showsOnce?: boolean;
  children: ComponentChildren;
}

/** Modal while mounted. The browser traps the focus, closes it on Escape, and gives the focus back. */
export function Dialog({ title, onClose, insists, showsOnce, children }: DialogProps): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  function onMouseDown(event: MouseEvent): void {
    if (event.target !== dialog.current || insists || showsOnce) return;
    ignoreSecondTap();
    onClose();
  }

  return (
    <dialog
      ref={dialog}
      aria-labelledby={titleId}
      // Unmounting closes it too, and must not dismiss a dialog that takes its place.
      onClose={() => dialog.current && onClose()}
      onMouseDown={onMouseDown}
      // Chromium lets only the first Escape be cancelled, and Safari does not know `closedby`.
      closedby={showsOnce ? "none" : undefined}
      onCancel={(event) => showsOnce && event.preventDefault()}
    >
      <div class="stack dialog-body">
        <div class="dialog-head">
          <h2 id={titleId}>{title}</h2>
          <button type="button" class="quiet" aria-label={t("button.close")} onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
      <TapShield />
    </dialog>
  );
}
