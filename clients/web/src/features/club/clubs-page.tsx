import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { rich, t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { ClubSummary } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { TextField } from "../../ui/fields";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { NewClub } from "./new-club";
import { REFRESH_MS } from "./refresh";
import { clubInWords } from "./words";

/** Milliseconds without typing before the search is made. */
const PAUSE = 300;
const LONGEST_SEARCH = 60;

export function ClubsPage(): JSX.Element {
  useTitle(t("site.clubs"));
  const { player } = useStore(connection.session);
  const [typed, setTyped] = useState("");
  const [search, setSearch] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setSearch([...typed.trim()].slice(0, LONGEST_SEARCH).join("")), PAUSE);
    return () => clearTimeout(timer);
  }, [typed]);
  const [answer] = useQuery({ type: "list_clubs", search: search || null }, "clubs", REFRESH_MS);
  const found = answer?.type === "clubs" ? answer : null;
  const others = found?.public.filter(({ club }) => search || !found.own.some((own) => own.club === club));

  return (
    <div class="stack sheet">
      <h1>{t("site.clubs")}</h1>
      <p>{t("club.pitch")}</p>
      {found && found.own.length > 0 && (
        <section class="card stack" aria-label={t("club.yours")}>
          <h2>{t("club.yours")}</h2>
          <List clubs={found.own} />
        </section>
      )}
      <section class="card stack" aria-label={t("club.listed")}>
        <h2>{t("club.listed")}</h2>
        <TextField label={t("club.search")} optional value={typed} onChange={setTyped} />
        {answer?.type === "error" && <ProblemNote problem={answer} />}
        {others?.length === 0 && (
          <p class="empty">
            {t(search ? "club.none_found" : found?.own.length ? "club.no_other" : "club.none")}
          </p>
        )}
        {others && <List clubs={others} />}
      </section>
      {player?.member ? (
        !player.member.bot && <NewClub />
      ) : (
        <p class="card">{rich("club.needs_account", { register: "/register", login: "/login" })}</p>
      )}
    </div>
  );
}

const List = ({ clubs }: { clubs: ClubSummary[] }): JSX.Element => (
  <ul class="rows">
    {clubs.map((club) => (
      <li key={club.club}>
        <p class="who">
          <a href={clubPath(club.club)}>
            <bdi>{club.name}</bdi>
          </a>
          <small>{clubInWords(club)}</small>
        </p>
        {!!club.requests && <b>{t("club.requests", { count: club.requests })}</b>}
      </li>
    ))}
  </ul>
);
