import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { TournamentSummary } from "../../net/messages";
import { hasLeague } from "../../net/site";
import { useQuery } from "../../net/use-query";
import { lazy } from "../../ui/lazy";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { EventRow } from "./event-row";
import { NewTournament } from "./new-tournament-form";

const ImportDialog = lazy(async () => (await import("./import-dialog")).ImportDialog, "elo", "encoding");

const REFRESH_MS = 15_000;
const PAGE = 30;

export function TournamentsPage(): JSX.Element {
  useTitle(t("site.tournaments"));
  const { player, site } = useStore(connection.session);
  const [offset, setOffset] = useState(0);
  const [isImporting, setImporting] = useState(false);
  const [found, reload] = useQuery({ type: "list_tournaments", offset }, "tournaments", REFRESH_MS);
  return (
    <div class="stack sheet">
      <h1>{t("site.tournaments")}</h1>
      {hasLeague() && <p>{rich("listing.elsewhere", { league: "/league" })}</p>}
      {found?.type === "error" && <ProblemNote problem={found} />}
      {found?.type === "tournaments" && found.invited.length > 0 && (
        <List title={t("listing.you_are_invited")} tournaments={found.invited} />
      )}
      {found?.type === "tournaments" && found.own.length > 0 && (
        <List title={t("listing.yours")} tournaments={found.own} />
      )}
      {player?.member && (
        <div class="buttons">
          {offset > 0 && (
            <button type="button" onClick={() => setOffset(offset - PAGE)}>
              {t("tournament.newer")}
            </button>
          )}
          {found?.type === "tournaments" && found.own.length === PAGE && (
            <button type="button" onClick={() => setOffset(offset + PAGE)}>
              {t("tournament.older")}
            </button>
          )}
          <button type="button" aria-haspopup="dialog" onClick={() => setImporting(true)}>
            {t("listing.import")}
          </button>
        </div>
      )}
      {isImporting && <ImportDialog onImported={reload} onClose={() => setImporting(false)} />}
      {found?.type === "tournaments" && site?.lobby && (
        <List title={t("listing.public")} tournaments={found.public} />
      )}
      {player?.member ? (
        <NewTournament />
      ) : (
        <p class="card">{rich("listing.to_direct", { register: "/register", login: "/login" })}</p>
      )}
    </div>
  );
}

const List = ({ title, tournaments }: { title: string; tournaments: TournamentSummary[] }): JSX.Element => (
  <section class="card stack" aria-label={title}>
    <h2>{title}</h2>
    {tournaments.length === 0 && <p class="empty">{t("listing.none")}</p>}
    <ul class="rows">
      {tournaments.map((each) => (
        <EventRow key={each.tournament} event={each} />
      ))}
    </ul>
  </section>
);
