import type { JSX } from "preact";
import { tournamentPath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { counted } from "../../lib/text";
import { formatDate } from "../../lib/time";
import { connection } from "../../net/connection";
import type { TournamentSummary } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { NewTournament } from "./new-tournament";
import { settingsInWords, stageInWords } from "./words";

const REFRESH_MS = 15_000;

export function TournamentsPage(): JSX.Element {
  useTitle("Tournaments");
  const { player, site } = useStore(connection.session);
  const [found] = useQuery({ type: "list_tournaments" }, "tournaments", REFRESH_MS);
  return (
    <div class="stack sheet">
      <h1>Tournaments</h1>
      {found?.type === "error" && <ProblemNote problem={found} />}
      {found?.type === "tournaments" && found.invited.length > 0 && (
        <List title="You are invited" tournaments={found.invited} />
      )}
      {found?.type === "tournaments" && found.own.length > 0 && (
        <List title="Yours" tournaments={found.own} />
      )}
      {found?.type === "tournaments" && site?.lobby && (
        <List title="Open to all" tournaments={found.public} />
      )}
      {player?.member ? (
        <NewTournament />
      ) : (
        <p class="card">
          To direct a tournament, <a href="/register">register</a> or <a href="/login">log in</a>. Its players
          need no account unless it is rated.
        </p>
      )}
    </div>
  );
}

const List = ({ title, tournaments }: { title: string; tournaments: TournamentSummary[] }): JSX.Element => (
  <section class="card stack" aria-label={title}>
    <h2>{title}</h2>
    {tournaments.length === 0 && <p class="muted">None just now. Others are reached by their links.</p>}
    <ul class="rows">
      {tournaments.map((each) => (
        <li key={each.tournament}>
          <p class="who">
            <a href={tournamentPath(each.tournament)}>
              <bdi>{each.name}</bdi>
            </a>
            <small>{settingsInWords(each.settings)}</small>
          </p>
          <small>
            {stageInWords(each)} · {counted(each.entrant_count, "player")} · {formatDate(each.created_at)}
          </small>
        </li>
      ))}
    </ul>
  </section>
);
