// As much of a service worker's global scope as we use. TypeScript's own types for it clash with a page's.

interface ExtendableEvent {
  waitUntil(work: Promise<unknown> | undefined): void;
}

export interface InstallEvent extends ExtendableEvent {
  /** Only in some browsers. */
  addRoutes?(routes: object[]): Promise<void>;
}

export interface FetchEvent {
  request: Request;
  preloadResponse?: Promise<Response | undefined>;
  respondWith(response: Promise<Response>): void;
}

export interface PushMessageData {
  json(): unknown;
}

export interface WindowClient {
  url: string;
  focus(): Promise<WindowClient>;
  postMessage(message: unknown, transfer?: Transferable[]): void;
}

interface Events {
  install: InstallEvent;
  activate: ExtendableEvent;
  fetch: FetchEvent;
  push: ExtendableEvent & { data: PushMessageData | null };
  notificationclick: ExtendableEvent & { notification: Notification };
  pushsubscriptionchange: ExtendableEvent;
}

interface Scope {
  registration: ServiceWorkerRegistration;
  clients: {
    claim(): Promise<void>;
    matchAll(options: { type: "window"; includeUncontrolled: boolean }): Promise<WindowClient[]>;
    openWindow(url: string): Promise<unknown>;
  };
  skipWaiting(): Promise<void>;
  addEventListener<Type extends keyof Events>(type: Type, listener: (event: Events[Type]) => void): void;
}

export const scope = self as unknown as Scope;

/** The site's open windows, the one that had the focus last first. */
export const windows = (): Promise<WindowClient[]> =>
  scope.clients.matchAll({ type: "window", includeUncontrolled: true });
