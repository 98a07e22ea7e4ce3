import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { fetchJson } from "../../net/http";
import type { SitePageDocument } from "../../net/messages";
import { explain, type Problem } from "../../net/problems";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import "./about.lazy.css";

function Article({ title, html }: SitePageDocument): JSX.Element {
  const body = useRef<HTMLDivElement>(null);
  useTitle(title);
  useLayoutEffect(() => {
    const element = body.current as HTMLElement;
    // The server has made it from Markdown, without raw HTML.
    element.innerHTML = html;
    // A link to this host may lead to something that is no page of the client, so the browser follows it itself.
    for (const link of element.querySelectorAll("a")) link.target ||= "_self";
    // So that the keyboard can scroll a wide one.
    for (const table of element.querySelectorAll("table")) table.tabIndex = 0;
  }, [html]);
  return (
    <article class="card sheet site-page" dir="auto">
      <h1>{title}</h1>
      <div ref={body} />
    </article>
  );
}

/** One of the operator's pages. It is also for those whom the server does not admit, so it awaits no connection. */
export function AboutPage({ name }: { name: string }): JSX.Element {
  const { status } = useStore(connection.session);
  const [page, setPage] = useState<SitePageDocument | null>(null);
  const [problem, setProblem] = useState<Problem | null>(null);

  function load(): void {
    setProblem(null);
    fetchJson<SitePageDocument>(`site/pages/${encodeURIComponent(name)}`).then(setPage, setProblem);
  }
  useEffect(load, []);
  useEffect(() => {
    if (problem?.reason === "disconnected" && status !== "lost") load();
  }, [status]);

  if (page) return <Article {...page} />;
  if (!problem) return <Loading>{t("about.loading")}</Loading>;
  if (problem.code === "not_found")
    return <MessagePage title={t("site.not_found")}>{t("site.not_found_text")}</MessagePage>;
  return (
    <MessagePage title={t("about.not_loaded")}>
      {explain(problem)}{" "}
      <button type="button" class="link" onClick={load}>
        {t("about.retry")}
      </button>
    </MessagePage>
  );
}
