// Toasts, the offline notice, and announcements for screen readers.
import type { JSX } from "preact";
import { catalogue } from "../i18n/catalogue";
import { sentences, t } from "../i18n/t";
import { Store, useStore } from "../lib/store";
import { connection, DISCONNECTED } from "../net/connection";
import type { ClientMessage } from "../net/messages";
import { explain, explained, type Problem } from "../net/problems";

const TOAST_MS = 5000;
const KEPT_ANNOUNCEMENTS = 6;

const announcements = new Store<{ id: number; text: string }[]>([]);
const toast = new Store<string | null>(null);
let lastId = 0;
let toastTimer = 0;

/** Each announcement is a new line of a log, so that one which follows closely does not replace it. */
export function announce(text: string): void {
  announcements.set([...announcements.value, { id: ++lastId, text }].slice(-KEPT_ANNOUNCEMENTS));
}

export function showToast(text: string): void {
  toast.set(text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => toast.set(null), TOAST_MS);
}

/** Shows a refusal from the server or a failed fetch, if there was one. */
export function showError(problem: Problem | null): void {
  if (problem) explained(problem).then(showToast);
}

const underWay = new Set<string>();

/**
 * Sends a request, unless the same is still waiting for its answer, and shows a toast if it is refused.
 * Resolves with whether it was accepted.
 */
export async function request(message: ClientMessage): Promise<boolean> {
  const text = JSON.stringify(message);
  if (underWay.has(text)) return false;
  underWay.add(text);
  const refusal = await connection.attempt(message);
  underWay.delete(text);
  showError(refusal);
  return !refusal;
}

connection.listen(
  ({ type }) => type === "welcome" && toast.value === explain(DISCONNECTED) && toast.set(null),
);

catalogue.subscribe((now, before) => {
  if (now.language === before.language) return;
  announcements.set([]);
  toast.set(null);
});

export function Notices(): JSX.Element {
  const { status, refusal } = useStore(connection.session);
  const text = useStore(toast);
  return (
    <>
      <div class="notices" role="alert">
        {status === "lost" && (
          <p class="notice offline">
            <i class="spinner" />{" "}
            {sentences((refusal && explain(refusal)) ?? t("site.connection_lost"), t("site.reconnecting"))}
          </p>
        )}
        {text && <p class="notice">{text}</p>}
      </div>
      <div class="unseen" role="log" aria-live="polite" aria-label={t("site.announcements")}>
        {useStore(announcements).map((line) => (
          <p key={line.id}>{line.text}</p>
        ))}
      </div>
    </>
  );
}
