// The little that every first page carries for the operator's notice and pages. A site without them fetches no more.
import type { JSX } from "preact";
import { browserStorage } from "../../lib/storage";
import { site } from "../../net/site";
import { lazy } from "../../ui/lazy";

const Addition = lazy(async () => (await import("./additions")).Addition);

const hasAdditions = (): boolean => !!site.value.notice || site.value.pages.length > 0;

export const SiteAddition = (props: { place: "top" | "foot" }): JSX.Element | null =>
  hasAdditions() ? <Addition {...props} /> : null;

export function followSite(): void {
  // "Maintenance tonight" is news again when it comes back next month.
  function forgetOldNotice(): void {
    if (browserStorage.read("dismissed") !== site.value.notice) browserStorage.write("dismissed", null);
  }
  forgetOldNotice();
  site.subscribe(forgetOldNotice);
  // A notice that came later than the page would push it down.
  if (hasAdditions()) Addition.preload();
}
