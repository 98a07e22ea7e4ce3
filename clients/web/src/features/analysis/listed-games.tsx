import type { JSX } from "preact";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { formatCount } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import type { GameSource, LibraryGamesMessage, ListedGame, Result } from "../../net/messages";
import { eventAndYear, listedName } from "../../shared/study/listed-game";
import { listedGamePath } from "../../shared/study/record-address";
import { MIRROR, turned, withColorsSwapped } from "../../shared/study/symmetry";
import { resultInBrief } from "../../shared/words";
import { Chip } from "../../ui/fields";
import "../../shared/study/study.lazy.css";
import "./panels.lazy.css";

const PAGE = 10;

type Found = Omit<LibraryGamesMessage, "type">;

export const foundInWords = ({ games, total }: Found, source: GameSource): string =>
  total === 0
    ? t(`explorer.empty.${source}`)
    : t("explorer.found", { found: total < 10_000 ? games : formatCount(games), count: total });

/** A list shows a game in the colours of the board beside it. By itself, it must have those that it was played with. */
function withOwnColors(game: ListedGame): ListedGame {
  const { position, first, moves, black, white, result } = game;
  return {
    ...game,
    first: opponent(first),
    position: position && withColorsSwapped(position),
    // From the usual start, the other colour begins on the mirrored squares.
    moves: position ? moves : moves.replace(/../g, (square) => turned(square, MIRROR)),
    black: white,
    white: black,
    result: result && {
      ...result,
      winner: result.winner && opponent(result.winner),
      score: { black: result.score.white, white: result.score.black },
    },
  };
}

function Entry({ game }: { game: ListedGame }): JSX.Element {
  const { result, swapped, ply, moves } = game;
  const wasGivenUp = result?.reason === "resignation" || result?.reason === "timeout";
  const next = ply === undefined ? "" : moves.slice(2 * ply, 2 * ply + 2);
  return (
    <a href={listedGamePath(swapped ? withOwnColors(game) : game, ply)}>
      {(["black", "white"] as const).map((color) => (
        <span key={color}>
          <Chip color={color} /> <span class="unseen">{colorName(color)}</span>{" "}
          <bdi>{listedName(game, color) ?? "?"}</bdi> <b>{result?.score[color]}</b>{" "}
        </span>
      ))}
      <small>
        <bdi>
          {facts(
            next,
            eventAndYear(game),
            wasGivenUp && resultInBrief(result as Result, result.score),
            swapped && t("explorer.swapped"),
          )}
        </bdi>
      </small>
    </a>
  );
}

interface ListedGamesProps {
  found: Found;
  offset: number;
  onOffset: (offset: number) => void;
}

/** A page of games, newest first. */
export function ListedGames({ found: { list, games }, offset, onOffset }: ListedGamesProps): JSX.Element {
  const turn = (label: string, to: number): JSX.Element => {
    const exists = to >= 0 && to < games;
    return (
      <button type="button" aria-disabled={!exists} onClick={() => exists && onOffset(to)}>
        {label}
      </button>
    );
  };
  return (
    <>
      <ul class="listed-games">
        {list.map((game, index) => (
          <li key={index}>
            <Entry game={game} />
          </li>
        ))}
      </ul>
      {games > PAGE && (
        <div class="buttons" data-repeats>
          {turn(t("explorer.newer"), offset - PAGE)}
          {turn(t("explorer.older"), offset + PAGE)}
        </div>
      )}
    </>
  );
}
