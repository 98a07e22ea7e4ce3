import type { JSX } from "preact";
import { useLaterPages, useQuery } from "../../net/use-query";
import { showError } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { LiveBoards } from "./lobby";

const LIST = { type: "list_games", public: true, limit: 48 } as const;
const REFRESH_MS = 15_000;

export function PublicGamesPage(): JSX.Element {
  useTitle("Public games");
  const [first] = useQuery(LIST, "games", REFRESH_MS);
  const [games, more] = useLaterPages(LIST, first?.type === "games" ? first : null);
  return (
    <div class="home">
      <div class="wide">
        <h1>Public games under way</h1>
        {first?.type === "error" && <ProblemNote problem={first} />}
        {first?.type === "games" && games.length === 0 && <p class="muted">There is none just now.</p>}
        <LiveBoards games={games} />
        {more && (
          <button type="button" onClick={() => more().then(showError)}>
            Show more
          </button>
        )}
      </div>
    </div>
  );
}
