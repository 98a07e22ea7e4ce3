import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

export function useTitle(title: string | null): void {
  useLayoutEffect(() => {
    document.title = title ? `${title} · Othello` : "Othello";
  }, [title]);
}

/** Lets a page restyle what lies outside it, such as the header. Firefox before 121 has no `:has()` for that. */
export function useBodyClass(name: string): void {
  useLayoutEffect(() => {
    document.body.classList.add(name);
    return () => document.body.classList.remove(name);
  }, [name]);
}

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
        Back to the home page
      </a>
    </div>
  );
}
