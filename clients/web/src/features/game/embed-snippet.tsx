import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { copyFrom } from "../../ui/clipboard";
import { Icon } from "../../ui/icon";

/** The HTML that shows the game at `link` in another site's page. */
export function EmbedSnippet({ link, isPublic }: { link: string; isPublic: boolean }): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState<boolean | null>(null);
  const snippet =
    `<iframe src="${link}/embed" title="${t("share.embed_title")}" width="360" height="480" ` +
    'style="border:0;max-width:100%" loading="lazy"></iframe>';

  async function onCopy(): Promise<void> {
    if (field.current) setCopied(await copyFrom(field.current));
  }

  return (
    <details onToggle={() => setCopied(null)}>
      <summary>{t("share.embed")}</summary>
      <div class="stack share">
        <small>{t("share.embed_text")}</small>
        {!isPublic && <p class="note">{t("share.embed_private")}</p>}
        <textarea
          ref={field}
          readOnly
          rows={5}
          value={snippet}
          aria-label={t("share.embed_code")}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" onClick={onCopy}>
          <Icon name={copied ? "check" : "copy"} />
          {t("share.embed_copy")}
        </button>
        <p role="status" class={copied === false ? "note" : "unseen"}>
          {copied !== null && t(copied ? "button.copied" : "share.embed_not_copied")}
        </p>
      </div>
    </details>
  );
}
