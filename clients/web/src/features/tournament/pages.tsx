import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { path } from "../../lib/router";
import { explain } from "../../net/problems";
import { lazy } from "../../ui/lazy";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { useTournament } from "./use-tournament";

const Overview = lazy(async () => (await import("./overview")).Overview);
const LinkPage = lazy(async () => (await import("./link-page")).LinkPage, "scoring");

/** By the word after the code in their path. */
const PAGES = new Map([
  ["wall", lazy(async () => (await import("./wall")).Wall)],
  ["print", lazy(async () => (await import("./paper")).Paper, "paper")],
  ["board", lazy(async () => (await import("./board-page")).BoardPage, "relay")],
  ["score", LinkPage],
  ["report", LinkPage],
]);

/** Follows a tournament, and stands in for its page until it has come. */
export function TournamentPages({ code }: { code: string }): JSX.Element {
  const [followed, refusal] = useTournament(code);
  useTitle(followed?.state.name ?? null);
  const Page = PAGES.get(path.value.split("/")[3]?.match(/^[a-z]+/)?.[0] ?? "") ?? Overview;
  if (followed) return <Page followed={followed} />;
  if (refusal) return <MessagePage title={t("tournament.cannot_open")}>{explain(refusal)}</MessagePage>;
  return <Loading>{t("tournament.loading")}</Loading>;
}
