import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../../../i18n/t";
import { useParam } from "../../../lib/router";
import { useStore } from "../../../lib/store";
import { connection } from "../../../net/connection";
import type { WelcomeMessage } from "../../../net/messages";
import { useQuery } from "../../../net/use-query";
import { lazy } from "../../../ui/lazy";
import { Loading, MessagePage, useTitle } from "../../../ui/page";
import { type Secret, SecretDialog } from "../secret";
import { Access } from "./access";
import { Players } from "./players";
import "./admin.lazy.css";

const Reports = lazy(async () => (await import("./reports")).Reports, "queue");
const Log = lazy(async () => (await import("./log")).Log, "audit");

const RECOUNT_MS = 30_000;

export function AdminPage(): JSX.Element {
  const { account, site } = useStore(connection.session);
  if (!account || !site) return <Loading>{t("site.connecting")}</Loading>;
  if (!account.admin) {
    return <MessagePage title={t("admin.only")}>{rich("admin.first_one")}</MessagePage>;
  }
  return <Administration site={site} />;
}

function Administration({ site }: { site: WelcomeMessage["site"] }): JSX.Element {
  useTitle(t("admin.heading"));
  const [secret, setSecret] = useState<Secret | null>(null);
  const [queue, recount] = useQuery({ type: "list_reports" }, "reports", RECOUNT_MS);
  const open = queue?.type === "reports" ? queue.open : 0;
  const wanted = useParam("view");
  const view = wanted === "reports" || wanted === "log" ? wanted : null;
  const link = (to: typeof view, label: string): JSX.Element => (
    <a
      class="button"
      href={to ? `/admin?view=${to}` : "/admin"}
      aria-current={to === view ? "page" : undefined}
    >
      {label}
    </a>
  );
  return (
    <div class="stack sheet admin">
      <h1>{t("admin.heading")}</h1>
      <nav class="buttons" aria-label={t("admin.heading")}>
        {link(null, t("admin.players_and_access"))}
        {link("reports", open > 0 ? t("admin.open_reports", { count: open }) : t("admin.reports"))}
        {link("log", t("admin.log"))}
      </nav>
      {view === "reports" && <Reports onCount={(count) => count === open || recount()} />}
      {view === "log" && <Log />}
      {!view && (
        <>
          <Players reveal={setSecret} />
          <Access site={site} reveal={setSecret} />
        </>
      )}
      {secret && <SecretDialog secret={secret} onClose={() => setSecret(null)} />}
    </div>
  );
}
