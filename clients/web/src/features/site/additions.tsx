import type { JSX } from "preact";
import { useEffect, useReducer } from "preact/hooks";
import { t } from "../../i18n/t";
import { path } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import { site, siteName } from "../../net/site";
import { Icon } from "../../ui/icon";
import { focusPage, pageKind } from "../../ui/page";
import "./additions.lazy.css";

function Notice(): JSX.Element | null {
  const { notice } = useStore(site);
  const [, redraw] = useReducer<number, unknown>((count) => count + 1, 0);
  useEffect(() => {
    addEventListener("storage", redraw);
    return () => removeEventListener("storage", redraw);
  }, []);
  if (!notice || notice === browserStorage.read("dismissed")) return null;

  function dismiss(): void {
    browserStorage.write("dismissed", notice);
    redraw(null);
    focusPage();
  }
  return (
    <aside class="site-notice note" aria-label={siteName()}>
      <p dir="auto">{notice}</p>
      <button type="button" class="quiet" aria-label={t("button.dismiss")} onClick={dismiss}>
        <Icon name="close" />
      </button>
    </aside>
  );
}

function Footer(): JSX.Element | null {
  const { pages } = useStore(site);
  const at = useStore(path);
  if (pages.length === 0) return null;
  return (
    <footer class="site-footer">
      {pages.map(({ page, title }) => {
        const href = `/about/${encodeURIComponent(page)}`;
        return (
          <a key={page} href={href} aria-current={href === at ? "page" : undefined}>
            {title}
          </a>
        );
      })}
    </footer>
  );
}

/** What stands above or below a page. A large board is sized to the window, so there the notice goes below. */
export function Addition({ place }: { place: "top" | "foot" }): JSX.Element | null {
  const kind = useStore(pageKind);
  if (kind === "wall") return null;
  if (place === "top") return kind ? null : <Notice />;
  return (
    <>
      {kind && <Notice />}
      <Footer />
    </>
  );
}
