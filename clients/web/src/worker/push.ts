// Shows a push. Browsers withdraw the permission from a site that shows nothing for one, whatever the reason.
import type { NotificationData, ToWindow } from "../features/device/worker-messages";
import type { NotificationDocument } from "../net/messages";
import { readPushNote } from "../net/push-note";
import { speak } from "./catalogue";
import { type PushMessageData, scope, windows } from "./scope";
import { generalWords, type Words, wordsFor } from "./wording";

/** Set by installable.mjs. */
declare const ICONS: { icon: string; badge: string };

function orNull<T>(attempt: () => T): T | null {
  try {
    return attempt() ?? null;
  } catch {
    return null;
  }
}

/** A tap never leads to another site. */
function ownPath(path: unknown): string {
  const url = typeof path === "string" ? orNull(() => new URL(path, location.origin)) : null;
  return url?.origin === location.origin && !url.pathname.startsWith("//") ? url.pathname : "/";
}

function show([title, body]: Words, lang: string, news: NotificationDocument | null): Promise<void> {
  const data: NotificationData = { path: ownPath(news?.path), turnIn: news?.my_turn ? news.game : undefined };
  // Without `renotify`, one that replaces another would come in silence.
  const options = { ...ICONS, body, lang, data, tag: `${news?.tag || "news"}`, renotify: true };
  return scope.registration.showNotification(title, options);
}

export async function showPush(payload: PushMessageData | null): Promise<void> {
  const note = await readPushNote();
  const sent = orNull(() => payload?.json() as NotificationDocument);
  // One may have been on its way when somebody else took over the device.
  const news = note && note.player !== sent?.to ? null : sent;
  const language = speak(news?.language, note?.language, ...navigator.languages);
  await show(orNull(() => news && wordsFor(news)) ?? generalWords(), language, news);
  if (news && Number.isInteger(news.waiting)) await navigator.setAppBadge?.(news.waiting).catch(() => {});
  for (const client of await windows()) client.postMessage({ type: "pushed" } satisfies ToWindow);
}
