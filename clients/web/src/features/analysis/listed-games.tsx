import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { colorName } from "../../board/words";
import { shownName } from "../../i18n/names";
import { facts, t } from "../../i18n/t";
import type { GameSource, LibraryGamesMessage, ListedGame } from "../../net/messages";
import { listedGamePath } from "../../shared/study/record-address";
import { Chip } from "../../ui/fields";
import "../../shared/study/study.lazy.css";
import "./panels.lazy.css";

const PAGE = 10;

type Found = Omit<LibraryGamesMessage, "type">;

/** Where a list begins. It is back at the top whenever the `question` is another. */
export function useOffset(question: unknown): [number, (offset: number) => void] {
  const key = JSON.stringify(question);
  const [place, setPlace] = useState({ key, offset: 0 });
  return [place.key === key ? place.offset : 0, (offset) => setPlace({ key, offset })];
}

export const foundInWords = ({ games, total }: Found, source: GameSource): string =>
  total === 0 ? t(`explorer.empty.${source}`) : t("explorer.found", { found: games, count: total });

function Entry({ game }: { game: ListedGame }): JSX.Element {
  const { result, event, year, swapped, ply, moves } = game;
  const next = ply === undefined ? "" : moves.slice(2 * ply, 2 * ply + 2);
  return (
    <a href={listedGamePath(game, ply)}>
      {(["black", "white"] as const).map((color) => (
        <span key={color}>
          <Chip color={color} /> <span class="unseen">{colorName(color)}</span>{" "}
          <bdi>
            {game.game && game[color] ? shownName({ id: "", name: game[color] }) : (game[color] ?? "?")}
          </bdi>{" "}
          <b>{result?.score[color]}</b>{" "}
        </span>
      ))}
      <small>
        <bdi>{facts(next, event, year?.toString(), swapped && t("explorer.swapped"))}</bdi>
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
