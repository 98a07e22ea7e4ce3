import { connection } from "../../net/connection";
import type { ToWindow } from "./worker-messages";

/** Resolves once the service worker is active. */
export async function registerWorker(): Promise<ServiceWorkerRegistration> {
  await navigator.serviceWorker.register("/worker.js");
  return navigator.serviceWorker.ready;
}

/** Registers it, and tries again on the next connection if the server was away. */
export function keepWorker(): void {
  registerWorker().catch(() => {
    const stopListening = connection.listen(({ type }) => {
      if (type !== "welcome") return;
      stopListening();
      keepWorker();
    });
  });
}

export function onWorkerMessage(listener: (message: ToWindow, reply?: MessagePort) => void): void {
  navigator.serviceWorker.addEventListener("message", ({ data, ports }) => listener(data, ports[0]));
}
