import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { gap, t } from "../../i18n/t";
import { copyFrom } from "../../ui/clipboard";
import { Dialog } from "../../ui/dialog";

export interface Secret {
  title: string;
  value: string;
  advice: ComponentChildren;
}

/** Shows a token, password or invitation, which the server cannot show again. */
export function SecretDialog({ secret, onClose }: { secret: Secret; onClose: () => void }): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState(false);
  return (
    <Dialog title={secret.title} showsOnce onClose={onClose}>
      <div class="inline-form">
        <input
          ref={field}
          readOnly
          aria-label={secret.title}
          value={secret.value}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button
          type="button"
          class="primary"
          onClick={async () => field.current && setCopied(await copyFrom(field.current))}
        >
          {copied ? t("button.copied") : t("button.copy")}
        </button>
      </div>
      <p>
        {secret.advice}
        {gap()}
        {t("members.shown_once")}
      </p>
    </Dialog>
  );
}
