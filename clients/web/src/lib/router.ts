import { Store } from "./store";

export const path = new Store<string>(location.pathname);

/** Undoes percent-encoding. Text that is not validly encoded comes back as it is. */
export function decodeUrlPart(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

export function navigate(to: string, { replace = false } = {}): void {
  history[replace || to === path.value ? "replaceState" : "pushState"](null, "", to);
  path.set(location.pathname);
  scrollTo(0, 0);
}

/** Follows a plain click on one of our own links without loading the page again. */
function followLink(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
  if (!link || modified || link.target || link.origin !== location.origin) return;
  event.preventDefault();
  navigate(link.pathname);
}

addEventListener("click", followLink);
addEventListener("popstate", () => path.set(location.pathname));
