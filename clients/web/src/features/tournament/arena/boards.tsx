import type { JSX } from "preact";
import { t } from "../../../i18n/t";
import { gamePath } from "../../../lib/paths";
import type { GameCode, Pairing, TournamentMessage } from "../../../net/messages";
import { BoardAndNames, useLiveState } from "../live-board";
import { namesIn } from "../names";

const MOST_BOARDS = 4;

interface TopBoardProps {
  game: GameCode;
  pairing: Pairing;
  nameOf: (id: string) => string;
}

function TopBoard({ game, ...props }: TopBoardProps): JSX.Element {
  return (
    <li>
      <a href={gamePath(game)}>
        <BoardAndNames {...props} state={useLiveState(game)} />
      </a>
    </li>
  );
}

/** The games of the best players who are playing. */
export function TopBoards({ state }: { state: TournamentMessage }): JSX.Element {
  const nameOf = namesIn(state);
  const boards = state.pairings.boards.flatMap((pairing) =>
    pairing.game && !pairing.score ? (
      <TopBoard key={pairing.game} game={pairing.game} pairing={pairing} nameOf={nameOf} />
    ) : (
      []
    ),
  );
  return (
    <section class="card stack" aria-label={t("arena.boards")}>
      <h2>{t("arena.boards")}</h2>
      {boards.length > 0 ? (
        <ul class="top-boards">{boards.slice(0, MOST_BOARDS)}</ul>
      ) : (
        <p class="empty">{t("arena.no_boards")}</p>
      )}
    </section>
  );
}
