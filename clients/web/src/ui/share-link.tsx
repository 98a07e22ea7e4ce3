import type { ComponentChildren, JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { rich, t } from "../i18n/t";
import { connection } from "../net/connection";
import { copyFrom } from "./clipboard";
import { Icon } from "./icon";
import { lazy } from "./lazy";
import "./share-link.lazy.css";

const QrCode = lazy<{ text: string }>(async () => (await import("./qr-code")).QrCode);

const COPIED_MS = 2500;

/** The address at which others reach this server. */
export const siteAddress = (): string =>
  (connection.session.value.site?.url ?? location.origin).replace(/\/+$/, "");

const isLoopback = (link: string): boolean =>
  /^https?:\/\/(([^/]+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])[:/]/i.test(link);

interface ShareLinkProps {
  link: string;
  label: string;
  code?: string;
  /** A remark below the code, which stands by itself. */
  children: ComponentChildren;
}

/** A link with buttons to copy and share it, its QR code, and a short code to type instead. */
export function ShareLink({ link, label, code, children }: ShareLinkProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [copy, setCopy] = useState<"done" | "failed" | null>(null);
  useEffect(() => {
    const timer = copy === "done" ? setTimeout(() => setCopy(null), COPIED_MS) : 0;
    return () => clearTimeout(timer);
  }, [copy]);

  async function onCopy(): Promise<void> {
    if (field.current) setCopy((await copyFrom(field.current)) ? "done" : "failed");
  }

  return (
    <div class="share stack">
      <div class="inline-form">
        <input
          ref={field}
          readOnly
          value={link}
          aria-label={label}
          onFocus={(event) => event.currentTarget.select()}
        />
        <button type="button" class="primary" onClick={onCopy}>
          <Icon name={copy === "done" ? "check" : "copy"} />
          {copy === "done" ? t("button.copied") : t("button.copy")}
        </button>
        {"share" in navigator && (
          // Closing the share sheet rejects the promise, and is no fault.
          <button
            type="button"
            aria-label={t("button.share")}
            onClick={() => navigator.share({ url: link }).catch(() => {})}
          >
            <Icon name="share" />
          </button>
        )}
      </div>
      <p role="status" class={copy === "failed" ? "note" : "unseen"}>
        {copy === "done" && t("share.copied")}
        {copy === "failed" && t("share.not_copied")}
      </p>
      <div class="scan">
        <div class="qr">
          <QrCode text={link} />
        </div>
        <p>
          {code && (
            <>
              <small>{t("share.scan")}</small> <strong class="code">{code}</strong>{" "}
            </>
          )}
          <small>{children}</small>
        </p>
      </div>
      {isLoopback(link) && <p class="note">{rich("share.loopback", { port: location.port || "8080" })}</p>}
    </div>
  );
}
