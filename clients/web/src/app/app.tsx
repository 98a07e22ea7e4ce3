import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { DeviceOffer } from "../features/device/device";
import { Tray } from "../features/pairing/tray";
import { SiteAddition } from "../features/site/site";
import { catalogue } from "../i18n/catalogue";
import { t } from "../i18n/t";
import { isAboutPath, isLoginPath } from "../lib/paths";
import { path } from "../lib/router";
import { useStore } from "../lib/store";
import { connection, type Session } from "../net/connection";
import { loggedOut, setLoggedOut } from "../net/identity";
import { Confirmation } from "../ui/confirm";
import { lastingDialog } from "../ui/dialog";
import { lazy } from "../ui/lazy";
import { Notices } from "../ui/notices";
import { focusPage, MessagePage } from "../ui/page";
import { TapShield } from "../ui/tap-shield";
import { Header } from "./header";
import { isPublicPage, isSwitchedOff, pageAt, ROUTES } from "./routes";

const BannedPage = lazy<object>(
  async () => (await import("../features/members/banned-page")).BannedPage,
  "ban",
  "player",
);

/** The page at `at`, or what takes its place for someone whom the server does not admit. */
function content(at: string, status: Session["status"]): JSX.Element {
  if (!isLoginPath(at) && !isAboutPath(at)) {
    if (status === "closed" && !isPublicPage(at)) return ROUTES["/login"](at);
    if (status === "banned") return <BannedPage />;
  }
  if (isSwitchedOff(at))
    return <MessagePage title={t("site.not_found")}>{t("site.switched_off")}</MessagePage>;
  return pageAt(at) ?? <MessagePage title={t("site.not_found")}>{t("site.not_found_text")}</MessagePage>;
}

function LoggedOut(): JSX.Element | null {
  if (!useStore(loggedOut)) return null;
  return (
    <div class="prompt sheet" role="status">
      <p>{t("site.logged_out")}</p>
      <a class="button primary" href="/login">
        {t("site.log_in_again")}
      </a>
      <button type="button" onClick={() => setLoggedOut(false)}>
        {t("button.dismiss")}
      </button>
    </div>
  );
}

export function App(): JSX.Element {
  useStore(catalogue);
  const { status } = useStore(connection.session);
  const Lasting = useStore(lastingDialog);
  useEffect(() => path.subscribe(focusPage), []);
  return (
    <>
      <Header />
      <SiteAddition place="top" />
      <main tabIndex={-1}>
        <LoggedOut />
        <DeviceOffer />
        {content(useStore(path), status)}
      </main>
      <SiteAddition place="foot" />
      <Tray />
      <Notices />
      {Lasting && <Lasting />}
      <Confirmation />
      <TapShield />
    </>
  );
}
