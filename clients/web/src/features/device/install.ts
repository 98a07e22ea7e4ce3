import { Store } from "../../lib/store";

type InstallPrompt = Event & { prompt: () => Promise<unknown> };

/** Set while the browser would install the site at our asking. It says so only once, early on. */
export const installPrompt = new Store<InstallPrompt | null>(null);

addEventListener("beforeinstallprompt", (event) => {
  // The browser's own bar would cover the page on arrival.
  event.preventDefault();
  installPrompt.set(event as InstallPrompt);
});

/** Whether this window is the installed site's, without an address bar. */
export const isInstalled = (): boolean => matchMedia("(display-mode: standalone)").matches;
