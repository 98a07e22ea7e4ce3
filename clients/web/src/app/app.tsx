import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Tray } from "../features/pairing/tray";
import { path } from "../lib/router";
import { tabStorage } from "../lib/storage";
import { useStore } from "../lib/store";
import { connection, type Session } from "../net/connection";
import { isLoginPath } from "../shared/paths";
import { Notices } from "../ui/notices";
import { focusPage, MessagePage } from "../ui/page";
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
        This link is not complete. A game’s code has eight characters.
      </MessagePage>
    )
  );
}

/** The login page returns there afterwards. */
function rememberPageBeforeLogin(at: string, before: string): void {
  if (isLoginPath(at) && !isLoginPath(before)) tabStorage.write("before-login", before);
}

export function App(): JSX.Element {
  const { status } = useStore(connection.session);
  useEffect(() => path.subscribe(focusPage), []);
  useEffect(() => path.subscribe(rememberPageBeforeLogin), []);
  return (
    <>
      <Header />
      <main tabIndex={-1}>{content(useStore(path), status)}</main>
      <Tray />
      <Notices />
    </>
  );
}
