import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { useLaterPages, useQuery } from "../../net/use-query";
import { showError } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { LiveBoards } from "./lobby";
import "./home.lazy.css";

const LIST = { type: "list_games", public: true, limit: 48 } as const;
const REFRESH_MS = 15_000;

export function PublicGamesPage(): JSX.Element {
  useTitle(t("home.public_title"));
  const [first] = useQuery(LIST, "games", REFRESH_MS);
  const [games, more] = useLaterPages(LIST, first?.type === "games" ? first : null);
  return (
    <div class="home">
      <div class="wide">
        <h1>{t("home.public_heading")}</h1>
        {first?.type === "error" && <ProblemNote problem={first} />}
        {first?.type === "games" && games.length === 0 && <p class="empty">{t("home.no_public_game")}</p>}
        <LiveBoards games={games} />
        {more && (
          <button type="button" onClick={() => more().then(showError)}>
            {t("button.more")}
          </button>
        )}
      </div>
    </div>
  );
}
