import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Tray } from "../features/pairing/tray";
import { isLoginPath } from "../lib/paths";
import { path } from "../lib/router";
import { useStore } from "../lib/store";
import { connection, type Session } from "../net/connection";
import { loggedOut, setLoggedOut } from "../net/identity";
import { Confirmation } from "../ui/confirm";
import { Notices } from "../ui/notices";
import { focusPage, MessagePage } from "../ui/page";
import { TapShield } from "../ui/tap-shield";
import { Header } from "./header";
import { isPublicPage, pageAt, ROUTES } from "./routes";

/** The page at `at`, or what takes its place for someone whom the server does not admit. */
function content(at: string, status: Session["status"]): JSX.Element {
  if (!isLoginPath(at)) {
    if (status === "closed" && !isPublicPage(at)) return ROUTES["/login"](at);
    if (status === "banned") {
      return (
        <MessagePage title="You are banned">
          An administrator has banned this player. Someone else can <a href="/login">log in</a> here.
        </MessagePage>
      );
    }
  }
  return (
    pageAt(at) ?? (
      <MessagePage title="Nothing here">
        This site has no such page. If you followed a link, check that it is whole.
      </MessagePage>
    )
  );
}

function LoggedOut(): JSX.Element | null {
  if (!useStore(loggedOut)) return null;
  return (
    <div class="prompt sheet" role="status">
      <p>You were logged out here, by a new password, a logout or a registration on another device.</p>
      <a class="button primary" href="/login">
        Log in again
      </a>
      <button type="button" onClick={() => setLoggedOut(false)}>
        Dismiss
      </button>
    </div>
  );
}

export function App(): JSX.Element {
  const { status } = useStore(connection.session);
  useEffect(() => path.subscribe(focusPage), []);
  return (
    <>
      <Header />
      <main tabIndex={-1}>
        <LoggedOut />
        {content(useStore(path), status)}
      </main>
      <Tray />
      <Notices />
      <Confirmation />
      <TapShield />
    </>
  );
}
