import type { ToWindow } from "./worker-messages";

/** Resolves once the service worker is active. */
export async function registerWorker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register("/worker.js");
  return navigator.serviceWorker.ready;
}

export function onWorkerMessage(listener: (message: ToWindow, reply?: MessagePort) => void): void {
  navigator.serviceWorker.addEventListener("message", ({ data, ports }) => listener(data, ports[0]));
}
