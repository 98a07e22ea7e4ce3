import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { countDiscs } from "../../board/rules";
import { shownName } from "../../i18n/names";
import { facts, t } from "../../i18n/t";
import type { Counts, GameCode, Pairing, TournamentMessage } from "../../net/messages";
import { BoardAndNames, type Shown, useLiveState } from "./live-board";
import { namesIn, playersIn } from "./names";
import { firstGames, otherGame } from "./paired";
import { positionsOf } from "./real-game";
import { useScreenfuls } from "./use-screenfuls";

const MOST_BOARDS = 24;
const MOST_ROWS = 3;
/** A longer name takes two lines. */
const LETTERS_A_LINE = 20;
/** What the discs of a pairing's first game take of a line. */
const LETTERS_BEFORE = 3;

/** In Latin letters, of which an East Asian one takes two. */
const widthOf = (name: string): number => name.replace(/[\u2e80-\ud7ff\uff01-\uff60]/g, "xx").length;

/** A pairing of two games has one place, which its second game takes once that has begun. */
function gamesShown(boards: Pairing[]): { pairing: Pairing; before?: Counts | null }[] {
  return firstGames(boards).map((first) => {
    const second = otherGame(boards, first);
    return second?.game || second?.score ? { pairing: second, before: first.score } : { pairing: first };
  });
}

export function WallBoards({ state, boards }: { state: TournamentMessage; boards: Pairing[] }): JSX.Element {
  const games = gamesShown(boards);
  const [list, range] = useScreenfuls<HTMLUListElement>(games.length, MOST_BOARDS, "li");
  const nameOf = namesIn(state);
  const rows = Math.min(Math.max(1, Math.round(Math.sqrt(games.length / 1.6))), MOST_ROWS);
  const letters =
    Math.min(Math.max(...playersIn(state).map((player) => widthOf(shownName(player)))), LETTERS_A_LINE) +
    (state.settings.games_per_pairing === 2 ? LETTERS_BEFORE : 0);
  return (
    <ul
      class="wall-boards"
      ref={list}
      style={{ "--rows": rows, "--columns": Math.ceil(games.length / rows), "--letters": letters }}
    >
      {games.slice(...range).map((shown) => {
        const { game, board } = shown.pairing;
        return game ? (
          <OnlineBoard key={game} game={game} nameOf={nameOf} {...shown} />
        ) : (
          <RelayedBoard key={board} nameOf={nameOf} {...shown} />
        );
      })}
    </ul>
  );
}

interface WallBoardProps {
  pairing: Pairing;
  before?: Counts | null;
  nameOf: (id: string) => string;
}

function OnlineBoard({ game, ...props }: WallBoardProps & { game: GameCode }): JSX.Element {
  return <WallBoard {...props} state={useLiveState(game)} />;
}

function RelayedBoard(props: WallBoardProps): JSX.Element {
  const { moves } = props.pairing;
  const position = useMemo(() => (moves ? positionsOf(moves).at(-1) : undefined), [moves]);
  return <WallBoard {...props} state={position && { ...position, discs: countDiscs(position.board) }} />;
}

function WallBoard(props: WallBoardProps & { state?: Shown }): JSX.Element {
  const { board, return_of, score, game, moves, forfeit, draw_goes_to } = props.pairing;
  return (
    <li class={`${score ? "over" : ""} ${(game ?? moves) ? "" : "names-only"}`}>
      <small>
        {facts(
          t("tournament.board", { board: return_of ?? board }),
          !!return_of && t("tournament.second_game"),
          !score && draw_goes_to && t(`tournament.draw_to.${draw_goes_to}`),
          score && t(forfeit ? "tournament.forfeit" : "tournament.final"),
        )}
      </small>
      <BoardAndNames {...props} />
    </li>
  );
}
