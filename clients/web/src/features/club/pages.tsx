import type { JSX } from "preact";
import { gap, rich, t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { address } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { explain } from "../../net/problems";
import { useQuery } from "../../net/use-query";
import { organises } from "../../shared/use-club";
import { Icon } from "../../ui/icon";
import { lazy } from "../../ui/lazy";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { REFRESH_MS } from "./refresh";
import type { EventRowSlot, NewEventSlot } from "./slots";
import "./club.lazy.css";

const ClubHome = lazy(async () => (await import("./home")).ClubHome);
const SeasonPage = lazy(async () => (await import("./season-page")).SeasonPage, "season");

interface ClubPagesProps {
  code: string;
  EventRow: EventRowSlot;
  NewEvent: NewEventSlot;
}

/** Keeps a club up to date, and shows the page of it that the address names. */
export function ClubPages({ code, EventRow, NewEvent }: ClubPagesProps): JSX.Element {
  const { pathname, hash, searchParams } = useStore(address);
  const { player } = useStore(connection.session);
  const key = hash.match(/^#([0-9a-z]{12})/i)?.[1] ?? null;
  const offset = Number(searchParams.get("past")?.match(/^\d{1,6}$/) ?? 0);
  const [club, reload] = useQuery({ type: "club", club: code, key, offset }, "club", REFRESH_MS);
  useTitle(club?.type === "club" ? club.name : null);

  if (!club) return <Loading>{t("club.loading")}</Loading>;
  if (club.type === "error") {
    return (
      <MessagePage title={t("club.cannot_open")}>
        {explain(club)}
        {gap()}
        {club.reason === "no_such_club" && !player?.member && rich("club.maybe_log_in", { login: "/login" })}
      </MessagePage>
    );
  }

  const { page } = club;
  const [below, number = ""] = pathname.split("/").slice(3);
  const back = (
    <a href={clubPath(club.club)}>
      <Icon name="previous" />
      <bdi>{club.name}</bdi>
    </a>
  );
  if (below === "new" && organises(club)) {
    return (
      <div class="stack sheet">
        <h1>{back}</h1>
        <NewEvent club={club} />
      </div>
    );
  }
  if (below === "seasons" && /^\d{1,6}$/.test(number) && page) {
    return (
      <div class="stack sheet">
        {back}
        <SeasonPage key={number} known={{ club, page, reload }} season={Number(number)} EventRow={EventRow} />
      </div>
    );
  }
  return <ClubHome club={club} linkKey={key} offset={offset} reload={reload} EventRow={EventRow} />;
}
