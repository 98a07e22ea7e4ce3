// A browser that can get notifications. No push service is in reach, so its PushManager is a stand-in, whose
// endpoints are on loopback, and pushes go to the real service worker through the DevTools protocol.
import { createECDH, randomBytes } from "node:crypto";
import { EventEmitter, once } from "node:events";
import { createServer } from "node:net";
import { startServer, until } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";
import { newBrowser } from "./browser.mjs";
import { button, see } from "./screen.mjs";

export const startPushingServer = (t) => startServer(t, { args: ["--push-hosts", "127.0.0.1"] });

/** A subscription's parts. Its service only hangs up, and emits "connection". */
export async function newEndpoint(t) {
  const service = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  await once(service, "listening");
  atEnd(t, () => service.close());
  const keys = {
    p256dh: createECDH("prime256v1").generateKeys("base64url"),
    auth: randomBytes(16).toString("base64url"),
  };
  return { service, parts: { url: `https://127.0.0.1:${service.address().port}/push`, keys } };
}

/** Runs in each page. The subscription is in localStorage, as is the `test.mode`: "fail" or "hang". */
function standInForPushManager({ url, keys }) {
  if (!window.PushManager || location.protocol !== "http:") return;
  function held() {
    const { endpoint, key } = JSON.parse(localStorage.getItem("test.subscription")) ?? {};
    if (!endpoint) return null;
    return {
      endpoint,
      options: { applicationServerKey: new Uint8Array(key).buffer },
      toJSON: () => ({ endpoint, keys }),
      unsubscribe: async () => localStorage.removeItem("test.subscription"),
    };
  }
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    window.isSubscribing = true;
    const mode = localStorage.getItem("test.mode");
    if (mode === "fail") throw new DOMException("push service error", "AbortError");
    if (mode === "hang") await new Promise((resolve) => Object.assign(window, { answerLate: resolve }));
    if (held()) throw new DOMException("there is one with another key", "InvalidStateError");
    const made = { endpoint: `${url}/${crypto.randomUUID()}`, key: [...applicationServerKey] };
    localStorage.setItem("test.subscription", JSON.stringify(made));
    return held();
  };
}

/** Runs in pages and in the worker. The real calls go on, but nothing shows their effect. */
function watchCalls() {
  const setAppBadge = navigator.setAppBadge?.bind(navigator);
  navigator.setAppBadge = async (count) => {
    await setAppBadge?.(count).catch(() => {});
    globalThis.badge = count;
  };
  if (!globalThis.Notification?.requestPermission) return;
  const { requestPermission } = Notification;
  globalThis.prompts = [];
  Notification.requestPermission = () => {
    prompts.push(globalThis.event?.type);
    return requestPermission.call(Notification);
  };
}

export class Device extends EventEmitter {
  /** The requests of all its tabs, each with its `reply` once that has come. */
  requests = [];

  static async open(t, server, { path = "/", as, allowed = true, fakeTime, before, ...settings } = {}) {
    const page = await newBrowser(t, { whole: true, token: as?.welcome.token, ...settings });
    const device = Object.assign(new Device(), { page, server, context: page.context() });
    await device.context.addInitScript(standInForPushManager, (await newEndpoint(t)).parts);
    await device.context.addInitScript(watchCalls);
    if (allowed) await device.context.grantPermissions(["notifications"]);
    if (before) await device.context.addInitScript(before);
    if (fakeTime) await page.clock.install();
    device.#listenTo(page);
    device.context.on("page", (tab) => device.#listenTo(tab));
    await page.goto(server.url + path);
    await page.locator(".whoami").waitFor({ state: "attached" });
    return device;
  }

  #listenTo(page) {
    page.on("websocket", (socket) => {
      const own = new Map();
      socket.on("framesent", ({ payload }) => {
        const request = JSON.parse(payload);
        own.set(request.id, request);
        this.requests.push(request);
      });
      socket.on("framereceived", ({ payload }) => {
        const { id, type } = JSON.parse(payload);
        if (own.has(id)) own.get(id).reply = type;
        this.emit("change");
      });
    });
  }

  sent(type) {
    return this.requests.filter((request) => request.type === type);
  }

  /** The request of that type and number, from 1, once the server has accepted it. */
  accepted(type, number = 1) {
    const found = () => this.sent(type)[number - 1];
    return until(
      this,
      () => ["ok", "welcome"].includes(found()?.reply) && found(),
      () => `${type} ${number} in ${JSON.stringify(this.requests.slice(-6))}`,
    );
  }

  get mainSwitch() {
    return this.page.getByRole("checkbox", { name: /^Notifications/ });
  }

  openOptions() {
    return button(this.page, "Options").press("Enter");
  }

  /** In the options, which it closes again. */
  async switchOn() {
    await this.openOptions();
    await this.mainSwitch.press("Space");
    await see(this.page, "When your opponent has played");
    await this.page.keyboard.press("Escape");
    await this.mainSwitch.waitFor({ state: "detached" });
  }

  subscription() {
    return this.page.evaluate(() => JSON.parse(localStorage.getItem("test.subscription")));
  }

  unsubscribed() {
    return this.page.waitForFunction(() => !localStorage.getItem("test.subscription"));
  }

  async worker() {
    this.running ??= this.context.serviceWorkers()[0] ?? (await this.context.waitForEvent("serviceworker"));
    return this.running;
  }

  async #prepareWorker() {
    const worker = await this.worker();
    await worker.evaluate(watchCalls);
    await worker.evaluate(() => {
      const { waitUntil } = ExtendableEvent.prototype;
      ExtendableEvent.prototype.waitUntil = function (work) {
        if (this.isTrusted) waitUntil.call(this, work);
        globalThis.onWork?.(work);
      };
    });
    // A tab of its own, which outlasts those that a test closes.
    const devtools = await this.context.newCDPSession(this.context.pages()[0]);
    const found = new Promise((resolve) =>
      devtools.on(
        "ServiceWorker.workerRegistrationUpdated",
        ({ registrations: [first] }) => first && resolve(first),
      ),
    );
    await devtools.send("ServiceWorker.enable");
    return { worker, devtools, registrationId: (await found).registrationId };
  }

  /** Resolves once the worker is through with the event that `cause` brings about. */
  async inWorker(cause) {
    this.prepared ??= this.#prepareWorker();
    const prepared = await this.prepared;
    await prepared.worker.evaluate(() => {
      globalThis.work = new Promise((resolve) => Object.assign(globalThis, { onWork: resolve }));
    });
    await cause(prepared);
    await prepared.worker.evaluate(() => globalThis.work);
  }

  push(payload) {
    const data = typeof payload === "string" ? payload : JSON.stringify(payload);
    return this.inWorker(({ devtools, registrationId }) =>
      devtools.send("ServiceWorker.deliverPushMessage", { origin: this.server.url, registrationId, data }),
    );
  }

  async notifications() {
    return (await this.worker()).evaluate(async () =>
      (await registration.getNotifications()).map(({ title, body, tag, lang, renotify, data }) => ({
        ...{ title, body, tag, lang, renotify },
        path: data.path,
      })),
    );
  }

  /** Waits until the notifications that are shown have just those tags. No event tells of a closed one. */
  async left(...tags) {
    const deadline = Date.now() + 20_000;
    for (;;) {
      const shown = (await this.notifications()).map(({ tag }) => tag).sort();
      if (shown.join() === tags.sort().join()) return;
      if (Date.now() > deadline) throw new Error(`${shown} are shown, and not ${tags}`);
    }
  }

  /** Resolves with what the worker did about windows, which only a real tap would allow it. */
  async tap(tag) {
    await this.inWorker(({ worker }) =>
      worker.evaluate(async (wanted) => {
        globalThis.did = [];
        WindowClient.prototype.focus = async function () {
          did.push("focus");
          return this;
        };
        clients.openWindow = async (path) => did.push(`open ${path}`);
        const [notification] = await registration.getNotifications({ tag: wanted });
        dispatchEvent(new NotificationEvent("notificationclick", { notification }));
      }, tag),
    );
    return (await this.worker()).evaluate(() => did);
  }
}
