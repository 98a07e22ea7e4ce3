import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { colorName } from "../../board/words";
import { setParams, useParam } from "../../lib/router";
import { counted } from "../../lib/text";
import type { RecordDocument, Result } from "../../net/messages";
import { resultInBrief } from "../../shared/words";
import { Chip } from "../../ui/fields";

const PAGE = 24;

export const whereAndWhen = ({ event, round, site, date }: RecordDocument): string =>
  [event ?? site, round && `Round ${round}`, date].filter(Boolean).join(" · ");

const searchable = (game: RecordDocument): string =>
  [game.black, game.white, whereAndWhen(game), ...game.openings.map(({ name }) => name), game.moves]
    .join(" ")
    .toLowerCase();

interface RecordListProps {
  games: RecordDocument[];
  onChoose: (game: RecordDocument) => void;
}

export function RecordList({ games, onChoose }: RecordListProps): JSX.Element {
  const search = useParam("find") ?? "";
  const [most, setMost] = useState(PAGE);
  const entries = useMemo(
    () => games.map((game, index) => ({ game, index, text: searchable(game) })),
    [games],
  );
  const words = search.toLowerCase().split(/\s+/);
  const found = entries.filter(({ text }) => words.every((word) => text.includes(word)));
  return (
    <section class="wide" aria-label="Games">
      <h2 aria-live="polite">
        {found.length < games.length && `${found.length} of `}
        {counted(games.length, "game")}
      </h2>
      <input
        type="search"
        aria-label="Search these games"
        placeholder="Search by player, event, opening or moves"
        value={search}
        onInput={(event) => setParams({ find: event.currentTarget.value || null })}
      />
      <ul class="game-cards">
        {found.slice(0, most).map(({ game, index }) => (
          <li key={index}>
            <button type="button" class="card" onClick={() => onChoose(game)}>
              <Diagram board={game.board} />
              <span class="who">
                {game.black || game.white ? (
                  (["black", "white"] as const).map((color) => (
                    <span key={color}>
                      <Chip color={color} /> <bdi>{game[color] ?? colorName(color)}</bdi>{" "}
                    </span>
                  ))
                ) : (
                  <b>Game {index + 1} </b>
                )}
                <span>{game.result ? resultInBrief(game.result as Result, game.discs) : "Unfinished"} </span>
                <small>{whereAndWhen(game)}</small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {found.length > most && (
        <button type="button" onClick={() => setMost(most + 2 * PAGE)}>
          Show more
        </button>
      )}
    </section>
  );
}
