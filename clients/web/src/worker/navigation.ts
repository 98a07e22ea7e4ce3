// Passes each page on from the server, and puts the offline page in the place of one that does not come.
import { type FetchEvent, type InstallEvent, scope } from "./scope";

/** Set by installable.mjs. */
declare const OFFLINE_PAGE: { html: string; policy: string };

/** No pages of the client. In another site's frame the offline page would be refused, and it reads storage. */
const NOT_PAGES = /^\/(api\/|robots\.txt$|embed\.html$|g\/[^/]+\/embed\/?$)/;

/** Addresses whose next request the browser is to make itself. */
const leftAlone = new Set<string>();

const offlinePage = (): Response =>
  new Response(OFFLINE_PAGE.html, {
    status: 503,
    headers: {
      "Content-Type": "text/html; charset=utf-8",
      "Content-Security-Policy": OFFLINE_PAGE.policy,
      "Cache-Control": "no-store",
      "Referrer-Policy": "no-referrer",
    },
  });

/** Whether a proxy says that the server is away. An operator's own page about maintenance says more than ours. */
const isServerAway = ({ status, headers }: Response): boolean =>
  status === 502 || status === 504 || (status === 503 && !headers.get("Content-Type")?.includes("html"));

async function page({ request, preloadResponse }: FetchEvent): Promise<Response> {
  try {
    // Some browsers fail a preload that the network would have answered.
    const response = (await preloadResponse?.catch(() => null)) ?? (await fetch(request));
    if (response.status !== 401) return isServerAway(response) ? offlinePage() : response;
    // A proxy wants a login, for which browsers ask only if no worker has answered.
    leftAlone.add(request.url);
    return Response.redirect(request.url, 307);
  } catch {
    return offlinePage();
  }
}

/** With these, the browser sends what is not a page straight to the network, and does not wake the worker. */
async function addRoutes(event: InstallEvent): Promise<void> {
  const modes = ["cors", "no-cors", "same-origin"].map((requestMode) => ({ requestMode }));
  const paths = ["/api/*", "/robots.txt", "/g/:code/embed"].map((urlPattern) => ({ urlPattern }));
  const conditions = [...modes, ...paths];
  await event.addRoutes?.(conditions.map((condition) => ({ condition, source: "network" })));
}

export function answerNavigations(): void {
  scope.addEventListener("install", (event) => event.waitUntil(addRoutes(event).catch(() => {})));
  // The request for a page then leaves while the worker is still starting.
  scope.addEventListener("activate", (event) =>
    event.waitUntil(scope.registration.navigationPreload?.enable()),
  );
  scope.addEventListener("fetch", (event) => {
    const { mode, method, url } = event.request;
    if (mode !== "navigate" || method !== "GET" || NOT_PAGES.test(new URL(url).pathname)) return;
    if (!leftAlone.delete(url)) event.respondWith(page(event));
  });
}
