// Keeps the browser's subscription, and the server's copy of it, as the player has chosen.
import { catalogue } from "../../i18n/catalogue";
import { t } from "../../i18n/t";
import { onReturn } from "../../lib/lifecycle";
import { Store } from "../../lib/store";
import { connection, DISCONNECTED, retryDelay } from "../../net/connection";
import { isSecondGuest, loggedOut, storedIdentity } from "../../net/identity";
import type { NotificationKind } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { endSubscription, releaseDevice, setDeclined, storeChoice, storedChoice } from "../../net/push";
import { readPushNote, subscribeRequest, writePushNote } from "../../net/push-note";
import { subscriptionFor } from "./browser-subscription";
import { obstacle } from "./obstacle";

/** The kinds that each switch stands for. */
export const GROUPS = {
  move: ["move"],
  reminders: ["day_left", "hour_left"],
  challenges: ["challenge", "invitation"],
  starts: ["start"],
  ends: ["end"],
} satisfies Record<string, NotificationKind[]>;

/** The server may have dropped a subscription, but each request counts against the player's rate. */
const REPEAT_MS = 3_600_000;

/** `isBusy` from the tap that switches notifications on until the outcome. `problem` is the last attempt's. */
export const progress = new Store<{ isBusy: boolean; problem: Problem | null }>({
  isBusy: false,
  problem: null,
});

const UNREACHABLE: Problem = { words: () => t("device.problem.unreachable") };

let queue: Promise<unknown> = Promise.resolve();
let retryTimer = 0;
/** Counts the taps on the main switch, so that an attempt can tell that a later one has overtaken it. */
let taps = 0;
/** What the server has refused for good. It is sent again only at the player's asking. */
let refused: { summary: string; problem: Problem } | null = null;

/** A tab that was frozen may still be connected as a player whom another tab has since replaced. */
const isBehind = (): boolean =>
  connection.online && connection.session.value.player?.id !== storedIdentity()?.id;

/** Ends a subscription that has lost its player or its permission. */
function endIfVoid(): void {
  const choice = storedChoice();
  if (!choice || isSecondGuest() || isBehind()) return;
  const { status, player } = connection.session.value;
  // A guest's passes to whoever they log in as. A member's ends with the login, also one ended from elsewhere.
  const isReplaced = status === "online" ? player?.id !== choice.player : loggedOut.value;
  if (status === "banned" || (choice.isMember && isReplaced)) releaseDevice();
  else if (window.Notification?.permission !== "granted") endSubscription();
}

async function tellServer(): Promise<Problem | null> {
  endIfVoid();
  const key = connection.session.value.site?.push_key;
  if (!storedChoice() || obstacle() || !key) return null;
  if (!connection.online) return DISCONNECTED;
  const subscription = await subscriptionFor(key);

  // Anything may have happened meanwhile.
  endIfVoid();
  const choice = storedChoice();
  const { player } = connection.session.value;
  if (!choice || !player || obstacle() || isBehind()) return null;
  if (!subscription) return UNREACHABLE;
  if (!connection.online) return DISCONNECTED;

  const { sent, muted } = choice;
  // A tab in the background, which may be in another language, is no visit.
  const language = (document.hidden && sent?.language) || catalogue.value.language;
  const kinds = Object.values(GROUPS)
    .flat()
    .filter((kind) => !muted.includes(kind));
  const note = { player: player.id, key, language, kinds };
  const request = subscribeRequest(subscription, note);
  // A subscription ends with its login, so the token counts too. Its end tells it from others.
  const summary = JSON.stringify([request, player.id, storedIdentity()?.token.slice(-6)]);
  if (summary === refused?.summary) return refused.problem;
  if (summary === sent?.summary && Math.abs(Date.now() - sent.at) < REPEAT_MS) return null;

  const { endpoint } = subscription;
  if (sent && sent.endpoint !== endpoint)
    connection.ask({ type: "unsubscribe_push", endpoint: sent.endpoint });
  const refusal = await connection.attempt(request);
  if (refusal) {
    if (refusal.retry_after_ms !== undefined) retryTimer = setTimeout(synchronise, retryDelay(refusal));
    else if (refusal.code !== "disconnected") refused = { summary, problem: refusal };
    return refusal;
  }
  const latest = storedChoice();
  if (!latest) {
    connection.ask({ type: "unsubscribe_push", endpoint });
    return null;
  }
  const confirmed = { endpoint, language, summary, at: Date.now() };
  storeChoice({ ...latest, player: player.id, isMember: !!player.member, sent: confirmed });
  await writePushNote(note);
  return null;
}

/** One attempt at a time. Resolves with its problem, if it had one. */
function synchronise(): Promise<Problem | null> {
  const attempt = queue.then(async () => {
    clearTimeout(retryTimer);
    const wasOn = storedChoice() !== null;
    const problem = await tellServer();
    if (wasOn && storedChoice()) progress.patch({ problem });
    return problem;
  });
  queue = attempt.catch(() => {});
  return attempt;
}

/** Call it straight from a tap, or the browser will not ask. Resolves with whether notifications are on now. */
export async function switchOn(): Promise<boolean> {
  const tap = ++taps;
  refused = null;
  progress.set({ isBusy: true, problem: null });
  const permission = await Notification.requestPermission();
  const { player } = connection.session.value;
  if (tap !== taps) return false;

  let problem: Problem | null = null;
  if (permission === "granted" && player) {
    storeChoice({ player: player.id, isMember: !!player.member, muted: storedChoice()?.muted ?? [] });
    problem = await synchronise();
    if (tap !== taps) return false;
    if (problem) await endSubscription();
    else setDeclined(false);
  } else if (permission === "default") {
    problem = { words: () => t("device.problem.not_allowed") };
  }
  progress.set({ isBusy: false, problem });
  return storedChoice() !== null;
}

export function switchOff(): void {
  taps++;
  setDeclined(true);
  endSubscription();
  progress.set({ isBusy: false, problem: null });
}

export function switchKinds(kinds: NotificationKind[], on: boolean): void {
  const choice = storedChoice();
  if (!choice) return;
  const others = choice.muted.filter((kind) => !kinds.includes(kind));
  storeChoice({ ...choice, muted: on ? others : [...others, ...kinds] });
  synchronise();
}

export async function keepSubscription(): Promise<void> {
  connection.session.subscribe(synchronise);
  catalogue.subscribe((now, before) => now.language === before.language || synchronise());
  onReturn(synchronise);
  // An installed site may stay open, and connected, for weeks.
  setInterval(synchronise, REPEAT_MS);
  synchronise();
  // The page that ended a subscription may have been closed before it was through.
  if ((await readPushNote()) && !storedChoice()) endSubscription();
}
