import { Store, useStore } from "./store";

/** The page's address, which holds where the viewer is: the page, and in its query the place on that page. */
export const address = new Store<URL>(new URL(location.href));
/** Its path alone, which changes less often. */
export const path = new Store<string>(location.pathname);
address.subscribe(({ pathname }) => pathname !== path.value && path.set(pathname));

/** Undoes percent-encoding. Text that is not validly encoded comes back as it is. */
export function decodeUrlPart(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

const THROTTLED_MS = 1000;
let retryTimer = 0;

function show(url: URL, replace: boolean): void {
  clearTimeout(retryTimer);
  try {
    history[replace ? "replaceState" : "pushState"](null, "", url);
  } catch {
    // Safari allows a hundred changes in a few seconds, which a held arrow key exceeds.
    retryTimer = setTimeout(() => show(url, replace), THROTTLED_MS);
  }
  address.set(url);
}

export function navigate(to: string, { replace = false } = {}): void {
  const url = new URL(to, address.value);
  show(url, replace || url.href === address.value.href);
  scrollTo(0, 0);
}

type Params = Record<string, string | number | null>;

/** The present address with those parameters. Null removes one. */
export function withParams(params: Params): string {
  const url = new URL(address.value);
  for (const [name, value] of Object.entries(params)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, `${value}`);
  }
  return url.pathname + url.search + url.hash;
}

/** Notes the place on the page, without a new step for Back. */
export const setParams = (params: Params): void => show(new URL(withParams(params), address.value), true);

export const useParam = (name: string): string | null => useStore(address).searchParams.get(name);

/** Follows a plain click on one of our own links without loading the page again. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || link.target || link.origin !== location.origin) return;
  event.preventDefault();
  navigate(link.href);
}

addEventListener("click", followLink);
addEventListener("popstate", () => {
  clearTimeout(retryTimer);
  address.set(new URL(location.href));
});
