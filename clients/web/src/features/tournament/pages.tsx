import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { path } from "../../lib/router";
import type { TournamentMessage } from "../../net/messages";
import { explain } from "../../net/problems";
import { lazy } from "../../ui/lazy";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { useTournament } from "./use-tournament";

const Overview = lazy(async () => (await import("./overview")).Overview);
const LinkPage = lazy(async () => (await import("./link-page")).LinkPage, "scoring", "link");
const ArenaPages = lazy(async () => (await import("./arena/pages")).ArenaPages, "arena", "place");
const NotFound = lazy(async () => (await import("./not-found")).NotFound, "when");

/** By the word after the code in their path. */
const PAGES = new Map([
  ["wall", lazy(async () => (await import("./wall")).Wall, "share")],
  ["print", lazy(async () => (await import("./paper")).Paper, "paper", "share")],
  ["board", lazy(async () => (await import("./board-page")).BoardPage, "relay")],
  ["score", LinkPage],
  ["report", LinkPage],
]);

const titleOf = ({ name, settings }: TournamentMessage): string =>
  settings.system === "league" ? t("tournament.system.league") : name;

/** Follows a tournament, and stands in for its page until it has come. */
export function TournamentPages({ code }: { code: string }): JSX.Element {
  const [followed, refusal] = useTournament(code);
  const word = path.value.split("/")[3]?.match(/^[a-z]+/)?.[0] ?? "";
  const Page = PAGES.get(word) ?? Overview;
  useTitle(followed && titleOf(followed.state));
  if (followed?.state.arena) return <ArenaPages followed={followed} isWall={word === "wall"} />;
  if (followed) return <Page followed={followed} />;
  if (refusal?.reason === "no_such_tournament") return <NotFound refusal={refusal} />;
  if (refusal) return <MessagePage title={t("tournament.cannot_open")}>{explain(refusal)}</MessagePage>;
  return <Loading>{t("tournament.loading")}</Loading>;
}
