import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { GamePage } from "../game/game-page";
import { HomePage } from "../home/home-page";
import { path, readGameCode } from "../lib/router";
import { useStore } from "../lib/store";
import type { GameCode } from "../net/messages";
import { lazy } from "../ui/lazy";
import { Notices } from "../ui/notices";
import { focusPage, MessagePage } from "../ui/page";
import { Header } from "./header";

const RulesPage = lazy<object>(async () => (await import("../rules/rules-page")).RulesPage);
const ContinuePage = lazy<object>(async () => (await import("../player/continue-page")).ContinuePage);
const ReplayPage = lazy<object>(async () => (await import("../records/replay-page")).ReplayPage);
const ReviewPage = lazy<{ game: GameCode }>(async () => (await import("../review/review-page")).ReviewPage);
const RetryPage = lazy<object>(async () => (await import("../review/retry-page")).RetryPage);

function pageAt(at: string): JSX.Element {
  if (at === "/") return <HomePage />;
  if (at === "/rules") return <RulesPage />;
  if (at === "/continue") return <ContinuePage />;
  if (at === "/replay") return <ReplayPage />;
  if (at === "/retry") return <RetryPage />;
  const game = readGameCode(at);
  if (game && at.endsWith("/review")) return <ReviewPage key={game} game={game} />;
  if (game) return <GamePage key={game} game={game} />;
  return (
    <MessagePage title="Nothing here">
      This link is not complete. A game’s code has eight characters.
    </MessagePage>
  );
}

export function App(): JSX.Element {
  useEffect(() => path.subscribe(focusPage), []);
  return (
    <>
      <Header />
      <main tabIndex={-1}>{pageAt(useStore(path))}</main>
      <Notices />
    </>
  );
}
