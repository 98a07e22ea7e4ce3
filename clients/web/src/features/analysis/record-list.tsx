import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { Diagram } from "../../board/diagram";
import { colorName } from "../../board/words";
import { catalogue } from "../../i18n/catalogue";
import { t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import { halfWidth } from "../../lib/text";
import type { RecordDocument, Result } from "../../net/messages";
import { openingName, resultInBrief } from "../../shared/words";
import { Chip } from "../../ui/fields";
import { whereAndWhen } from "./where-and-when";
import "../../shared/player/game-cards.lazy.css";

const PAGE = 24;

/** Without the differences of case, of width, and between hiragana and katakana. */
const folded = (text: string): string =>
  halfWidth(text)
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));

const searchable = (game: RecordDocument): string =>
  folded(
    [
      game.black,
      game.white,
      whereAndWhen(game),
      game.date,
      ...game.openings.flatMap(({ name }) => [name, openingName(name)]),
      game.moves,
    ].join(" "),
  );

interface RecordListProps {
  games: RecordDocument[];
  onChoose: (game: RecordDocument) => void;
}

export function RecordList({ games, onChoose }: RecordListProps): JSX.Element {
  const search = useParam("find") ?? "";
  const [most, setMost] = useState(PAGE);
  const entries = useMemo(
    () => games.map((game, index) => ({ game, index, text: searchable(game) })),
    [games, catalogue.value.locale],
  );
  const words = folded(search).split(/\s+/);
  const found = entries.filter(({ text }) => words.every((word) => text.includes(word)));
  return (
    <section class="wide" aria-label={t("records.list")}>
      <h2 aria-live="polite">
        {t(found.length < games.length ? "records.games_found" : "records.games", {
          found: found.length,
          count: games.length,
        })}
      </h2>
      <input
        type="search"
        aria-label={t("records.search")}
        placeholder={t("records.search_hint")}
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
                  <b>{t("records.at_game", { game: index + 1 })} </b>
                )}
                <span>
                  {game.result
                    ? resultInBrief(game.result as Result, game.discs)
                    : t("records.unfinished")}{" "}
                </span>
                <small>{whereAndWhen(game)}</small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      {found.length > most && (
        <button type="button" onClick={() => setMost(most + 2 * PAGE)}>
          {t("button.more")}
        </button>
      )}
    </section>
  );
}
