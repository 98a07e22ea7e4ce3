// Every page of the client. build.mjs writes the keys of ROUTES to pages.txt, which tells the server at which
// paths to serve the client. To read them it runs this file with its imports stubbed, so write each key out.
import type { ComponentType, JSX } from "preact";
import type { Part } from "../i18n/parts";
import { codeInPath } from "../lib/codes";
import { decodeUrlPart } from "../lib/router";
import { type Feature, isOn } from "../net/site";
import { type Lazy, lazy } from "../ui/lazy";
import { Game } from "./pages/game";

/** Draws the page at `path`; null if there is none. */
type Route = (path: string) => JSX.Element | null;

/** The route of a page that takes no props, and whose code and words are fetched when it is first shown. */
function lazyPage(load: () => Promise<ComponentType>, ...parts: Part[]): Route {
  const Page = lazy<object>(load, ...parts);
  return () => <Page />;
}

const LoginPage = lazy(
  async () => (await import("../features/members/login-page")).LoginPage,
  "members",
  "player",
  "recovery",
);
const Profile = lazy(async () => (await import("./pages/profile")).Profile, "members");
const ReviewPage = lazy(
  async () => (await import("../features/analysis/review-page")).ReviewPage,
  "analysis",
  "review",
);
const StudyPage = lazy(async () => (await import("../features/analysis/study-page")).StudyPage, "analysis");
const TournamentPages = lazy(
  async () => (await import("../features/tournament/pages")).TournamentPages,
  "tournament",
);
const Club = lazy(async () => (await import("./pages/club")).Club, "club", "tournament", "when");
const AboutPage = lazy(async () => (await import("../features/site/about-page")).AboutPage, "about");

/** A key that ends in `/*` stands for every path below it. */
export const ROUTES = {
  "/": lazyPage(async () => (await import("./pages/home")).Home, "home", "setup"),
  "/rules": lazyPage(async () => (await import("../features/rules/rules-page")).RulesPage, "rules"),
  "/continue": lazyPage(
    async () => (await import("../features/members/continue-page")).ContinuePage,
    "members",
    "player",
  ),
  "/study": lazyPage(async () => (await import("../features/practice/study-home")).StudyHome, "study"),
  "/analysis": lazyPage(
    async () => (await import("../features/analysis/analysis-page")).AnalysisPage,
    "analysis",
  ),
  "/replay": lazyPage(async () => (await import("../features/analysis/replay-page")).ReplayPage, "analysis"),
  "/library": lazyPage(
    async () => (await import("../features/analysis/library-page")).LibraryPage,
    "explorer",
  ),
  "/retry": lazyPage(
    async () => (await import("../features/analysis/retry-page")).RetryPage,
    "review",
    "puzzle",
  ),
  "/puzzles": lazyPage(async () => (await import("../features/practice/puzzles-page")).PuzzlesPage, "puzzle"),
  "/drills": lazyPage(
    async () => (await import("../features/practice/drills-page")).DrillsPage,
    "drill",
    "opening",
  ),
  "/statistics": lazyPage(
    async () => (await import("../features/practice/statistics-page")).StatisticsPage,
    "statistics",
    "opening",
  ),
  "/games": lazyPage(
    async () => (await import("../features/home/public-games-page")).PublicGamesPage,
    "home",
  ),
  "/login": (path) => <LoginPage key={path} register={false} />,
  "/register": (path) => <LoginPage key={path} register />,
  "/account": lazyPage(
    async () => (await import("../features/members/account-page")).AccountPage,
    "members",
    "player",
    "vacation",
    "recovery",
    "logins",
  ),
  "/admin": lazyPage(
    async () => (await import("../features/members/admin/admin-page")).AdminPage,
    "members",
    "admin",
  ),
  "/leaderboard": lazyPage(
    async () => (await import("../features/members/leaderboard-page")).LeaderboardPage,
    "members",
  ),
  "/tournaments": lazyPage(
    async () => (await import("../features/tournament/tournaments-page")).TournamentsPage,
    "tournament",
    "listing",
    "when",
  ),
  "/league": (path) => <TournamentPages key={path} code="B0TSB0TS" />,
  "/clubs": lazyPage(async () => (await import("../features/club/clubs-page")).ClubsPage, "club"),
  "/about/*": (path) => <AboutPage key={path} name={decodeUrlPart(path.slice("/about/".length))} />,
  "/c/*": (path) => {
    const code = codeInPath(path);
    return code ? <Club key={code} code={code} /> : null;
  },
  "/g/*": (path) => {
    const code = codeInPath(path);
    if (!code) return null;
    return path.includes("/review") ? <ReviewPage key={code} game={code} /> : <Game key={code} code={code} />;
  },
  "/s/*": (path) => <StudyPage key={path} code={path.slice("/s/".length)} />,
  "/u/*": (path) => <Profile key={path} name={decodeUrlPart(path.slice("/u/".length))} />,
  "/t/*": (path) => {
    const code = codeInPath(path);
    return code ? <TournamentPages key={path} code={code} /> : null;
  },
} satisfies Record<`/${string}`, Route>;

/** What a members-only server shows to others, besides the operator's pages and those for logging in. */
const PUBLIC_PAGES: (keyof typeof ROUTES)[] = ["/rules", "/continue"];

/** The pages that go with what the operator can switch off. A tournament that exists stays open by its link. */
const SWITCHED: Partial<Record<Feature, (keyof typeof ROUTES)[]>> = {
  lobby: ["/games", "/league"],
  review: ["/retry", "/puzzles"],
  tournaments: ["/tournaments", "/league"],
  clubs: ["/clubs", "/c/*"],
  study: ["/study", "/s/*", "/library", "/puzzles", "/drills", "/statistics"],
};

const matches = (key: string, path: string): boolean =>
  key.endsWith("/*") ? path.startsWith(key.slice(0, -1)) : path === key;

export const isPublicPage = (path: string): boolean => PUBLIC_PAGES.some((key) => matches(key, path));

export const isSwitchedOff = (path: string): boolean =>
  (path.endsWith("/review") && !isOn("review")) ||
  Object.entries(SWITCHED).some(
    ([feature, keys]) => !isOn(feature as Feature) && keys.some((key) => matches(key, path)),
  );

/** The first route that matches decides. */
export const pageAt: Route = (path) =>
  Object.entries<Route>(ROUTES).find(([key]) => matches(key, path))?.[1](path) ?? null;

/** Begins to fetch what the page at `path` needs, before it can be drawn. */
export const preloadPage = (path: string): void =>
  void (pageAt(path)?.type as Partial<Lazy<object>>)?.preload?.();
