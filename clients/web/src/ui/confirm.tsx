import type { ComponentChildren, JSX } from "preact";
import { t } from "../i18n/t";
import { path } from "../lib/router";
import { Store, useStore } from "../lib/store";
import { Dialog } from "./dialog";

interface Question {
  title: string;
  /** What will happen. */
  text: ComponentChildren;
  /** The label of the button that goes ahead. */
  action: string;
  /** Makes it an offer, and not a warning: this is the label of the button that turns it down. */
  otherwise?: string;
}

const asked = new Store<(Question & { answer: (yes: boolean) => void }) | null>(null);
// A warning is about its page, but an offer would be lost unseen.
path.subscribe(() => asked.value?.otherwise ?? asked.value?.answer(false));

/** Asks before something that cannot be undone. Resolves with whether to go ahead. */
export function confirm(question: Question): Promise<boolean> {
  asked.value?.answer(false);
  return new Promise((resolve) => {
    const answer = (yes: boolean): void => {
      asked.set(null);
      resolve(yes);
    };
    asked.set({ ...question, answer });
  });
}

export function Confirmation(): JSX.Element | null {
  const question = useStore(asked);
  if (!question) return null;
  const { title, text, action, otherwise, answer } = question;
  return (
    <Dialog key={title} title={title} insists={otherwise !== undefined} onClose={() => answer(false)}>
      <p>{text}</p>
      <div class="buttons">
        <button type="button" onClick={() => answer(false)}>
          {otherwise ?? t("button.cancel")}
        </button>
        <button type="button" class={otherwise ? "primary" : "danger"} onClick={() => answer(true)}>
          {action}
        </button>
      </div>
    </Dialog>
  );
}
