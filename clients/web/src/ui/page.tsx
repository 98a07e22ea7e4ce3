import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { facts, t } from "../i18n/t";
import { Store } from "../lib/store";
import { siteName } from "../net/site";

const tab = new Store({ title: "", waits: false });
tab.subscribe(({ title, waits }) => {
  const shown = title || siteName();
  document.title = waits && !shown.startsWith("●") ? `● ${shown}` : shown;
});

export function useTitle(title: string | null): void {
  const whole = facts(title, siteName());
  useLayoutEffect(() => tab.patch({ title: whole }), [whole]);
}

/** Puts a dot in the tab's title while something that is not on this page waits for the player. */
export function useAttention(waits: boolean): void {
  useLayoutEffect(() => tab.patch({ waits }), [waits]);
}

/** What the page needs of the space around it: `game` has a large board, and `wall` fills the window. */
export const pageKind = new Store<"game" | "wall" | null>(null);
// A class, since Firefox before 121 has no `:has()`.
pageKind.subscribe((kind) => {
  document.body.className = kind ? `has-${kind}` : "";
});

/** Moves the focus to the top of the page. Call it when the content is replaced. */
export function focusPage(): void {
  document.querySelector("main")?.focus({ preventScroll: true });
}

export const Loading = ({ children }: { children: ComponentChildren }): JSX.Element => (
  <h1 class="loading">
    <i class="spinner" /> {children}
  </h1>
);

/** A page with a heading, one paragraph and a link home. */
export function MessagePage({
  title,
  children,
}: {
  title: string;
  children: ComponentChildren;
}): JSX.Element {
  useTitle(title);
  return (
    <div class="card stack narrow">
      <h1>{title}</h1>
      <p>{children}</p>
      <a class="button" href="/">
        {t("site.home")}
      </a>
    </div>
  );
}
