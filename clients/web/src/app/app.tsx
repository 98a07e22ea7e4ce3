import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { Tray } from "../features/pairing/tray";
import { decodeUrlPart, path } from "../lib/router";
import { tabStorage } from "../lib/storage";
import { useStore } from "../lib/store";
import { connection, type Session } from "../net/connection";
import type { GameCode } from "../net/messages";
import { isLoginPath, readGameCode } from "../shared/paths";
import { lazy } from "../ui/lazy";
import { Notices } from "../ui/notices";
import { focusPage, MessagePage } from "../ui/page";
import { Header } from "./header";
import { Game } from "./pages/game";
import { Home } from "./pages/home";

const RulesPage = lazy<object>(async () => (await import("../features/rules/rules-page")).RulesPage);
const ContinuePage = lazy<object>(
  async () => (await import("../features/members/continue-page")).ContinuePage,
);
const ReplayPage = lazy<object>(async () => (await import("./pages/replay")).Replay);
const ReviewPage = lazy<{ game: GameCode }>(
  async () => (await import("../features/review/review-page")).ReviewPage,
);
const RetryPage = lazy<object>(async () => (await import("../features/review/retry-page")).RetryPage);

const LoginPage = lazy<{ register: boolean }>(
  async () => (await import("../features/members/login-page")).LoginPage,
);
const AccountPage = lazy<object>(async () => (await import("../features/members/account-page")).AccountPage);
const AdminPage = lazy<object>(async () => (await import("../features/members/admin-page")).AdminPage);
const LeaderboardPage = lazy<object>(
  async () => (await import("../features/members/leaderboard-page")).LeaderboardPage,
);
const ProfilePage = lazy<{ name: string }>(async () => (await import("./pages/profile")).Profile);

const TournamentsPage = lazy<object>(
  async () => (await import("../features/tournament/tournaments-page")).TournamentsPage,
);
const TournamentPage = lazy<{ code: string; wall: boolean }>(
  async () => (await import("../features/tournament/tournament-page")).TournamentPage,
);

function pageAt(at: string, link: Session["status"]): JSX.Element {
  if (isLoginPath(at) || (link === "closed" && at !== "/rules" && at !== "/continue"))
    return <LoginPage key={at} register={at === "/register"} />;
  if (link === "banned") {
    return (
      <MessagePage title="You are banned">
        An administrator has banned this player. Someone else can <a href="/login">log in</a> here.
      </MessagePage>
    );
  }
  if (at === "/account") return <AccountPage />;
  if (at === "/admin") return <AdminPage />;
  if (at === "/leaderboard") return <LeaderboardPage />;
  if (at.startsWith("/u/")) return <ProfilePage key={at} name={decodeUrlPart(at.slice(3))} />;
  if (at === "/") return <Home />;
  if (at === "/rules") return <RulesPage />;
  if (at === "/continue") return <ContinuePage />;
  if (at === "/replay") return <ReplayPage />;
  if (at === "/retry") return <RetryPage />;
  if (at === "/tournaments") return <TournamentsPage />;
  const game = readGameCode(at);
  if (game && at.startsWith("/t/"))
    return <TournamentPage key={at} code={game} wall={at.endsWith("/wall")} />;
  if (game && at.endsWith("/review")) return <ReviewPage key={game} game={game} />;
  if (game) return <Game key={game} code={game} />;
  return (
    <MessagePage title="Nothing here">
      This link is not complete. A game’s code has eight characters.
    </MessagePage>
  );
}

export function App(): JSX.Element {
  const { status } = useStore(connection.session);
  useEffect(() => path.subscribe(focusPage), []);
  useEffect(
    () =>
      path.subscribe(
        (at, before) => isLoginPath(at) && !isLoginPath(before) && tabStorage.write("before-login", before),
      ),
    [],
  );
  return (
    <>
      <Header />
      <main tabIndex={-1}>{pageAt(useStore(path), status)}</main>
      <Tray />
      <Notices />
    </>
  );
}
