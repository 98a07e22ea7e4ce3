import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { GamePage } from "../features/game/game-page";
import { HomePage } from "../features/home/home-page";
import { Tray } from "../features/pairing/tray";
import { path, readGameCode } from "../lib/router";
import { tabStorage } from "../lib/storage";
import { useStore } from "../lib/store";
import { connection, type Session } from "../net/connection";
import type { GameCode } from "../net/messages";
import { lazy } from "../ui/lazy";
import { Notices } from "../ui/notices";
import { focusPage, MessagePage } from "../ui/page";
import { Header } from "./header";

const RulesPage = lazy<object>(async () => (await import("../features/rules/rules-page")).RulesPage);
const ContinuePage = lazy<object>(
  async () => (await import("../features/members/continue-page")).ContinuePage,
);
const ReplayPage = lazy<object>(async () => (await import("../features/records/replay-page")).ReplayPage);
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
const ProfilePage = lazy<{ name: string }>(
  async () => (await import("../features/members/profile-page")).ProfilePage,
);

const TournamentsPage = lazy<object>(
  async () => (await import("../features/tournament/tournaments-page")).TournamentsPage,
);
const TournamentPage = lazy<{ code: string; wall: boolean }>(
  async () => (await import("../features/tournament/tournament-page")).TournamentPage,
);

const isLogin = (at: string): boolean => at === "/login" || at === "/register";

function decoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function pageAt(at: string, link: Session["status"]): JSX.Element {
  if (isLogin(at) || (link === "closed" && at !== "/rules" && at !== "/continue"))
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
  if (at.startsWith("/u/")) return <ProfilePage key={at} name={decoded(at.slice(3))} />;
  if (at === "/") return <HomePage />;
  if (at === "/rules") return <RulesPage />;
  if (at === "/continue") return <ContinuePage />;
  if (at === "/replay") return <ReplayPage />;
  if (at === "/retry") return <RetryPage />;
  if (at === "/tournaments") return <TournamentsPage />;
  const game = readGameCode(at);
  if (game && at.startsWith("/t/"))
    return <TournamentPage key={at} code={game} wall={at.endsWith("/wall")} />;
  if (game && at.endsWith("/review")) return <ReviewPage key={game} game={game} />;
  if (game) return <GamePage key={game} game={game} />;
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
        (at, before) => isLogin(at) && !isLogin(before) && tabStorage.write("before-login", before),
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
