// Finds the window for a notification that was tapped.
import type { ToWindow, WindowState } from "../features/device/worker-messages";
import { scope, type WindowClient, windows } from "./scope";

/** Browsers let a worker bring up a window only for a moment after the tap. */
const ANSWER_MS = 500;

/** Null for a window that is frozen, or shows something other than the client. */
function stateOf(client: WindowClient): Promise<WindowState | null> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => resolve(data);
    client.postMessage({ type: "describe" } satisfies ToWindow, [port2]);
    setTimeout(() => resolve(null), ANSWER_MS);
  });
}

export async function openPath(path: string): Promise<void> {
  const all = await Promise.all(
    (await windows()).map(async (client) => ({ client, state: await stateOf(client) })),
  );
  const chosen =
    all.find(({ state }) => state?.path === path) ??
    all.find(({ client, state }) => !state && new URL(client.url).pathname === path) ??
    all.find(({ state }) => state?.isFree) ??
    // A phone has one window for an installed site, so opening another would replace its page. It asks first.
    all.find(({ state }) => state?.isInstalled);
  const focused = await chosen?.client.focus().catch(() => null);
  if (focused) focused.postMessage({ type: "open", path } satisfies ToWindow);
  else await scope.clients.openWindow(path);
}
