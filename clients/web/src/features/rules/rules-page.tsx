import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../../board/board";
import { Diagram } from "../../board/diagram";
import { countDiscs, legalMoves, type Position, play, replay, START } from "../../board/rules";
import { colorName, countsInWords, moveInWords, passInWords } from "../../board/words";
import { formatList } from "../../i18n/format";
import { asSentence, gap, t } from "../../i18n/t";
import { beforeDetour } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Color, Square } from "../../net/messages";
import { afterTap } from "../../shared/game-view/tap";
import { useTitle } from "../../ui/page";
import "./rules.lazy.css";

const drawn = (...rows: string[]): string => rows.join("").replaceAll(".", "-");

const BEFORE_FLIP = drawn(
  "........",
  "........",
  "..O..O..",
  "..X.X...",
  "..XXO...",
  "...XXOX.",
  "..X.....",
  "........",
);
const AFTER_FLIP = play(BEFORE_FLIP, "white", "c6");
const STUCK = replay({ first: "white", position: null }, "e3f3g3g2c5h3h1f1").at(-1) as Position;
const FULL = drawn(
  "OOOOOOOX",
  "OOXXXOXX",
  "OXOOOXOX",
  "OXOOXOOX",
  "OXOXOXOX",
  "OOXOXOXX",
  "OXOOOXOX",
  "XXXXXOOO",
);

function Rule({
  title,
  pictures,
  children,
}: {
  title: string;
  pictures: JSX.Element;
  children: ComponentChildren;
}): JSX.Element {
  return (
    <section class="card rule">
      <div class="stack">
        <h2>{title}</h2>
        {children}
      </div>
      <div class="pictures">{pictures}</div>
    </section>
  );
}

export function RulesPage(): JSX.Element {
  useTitle(t("site.rules"));
  const first = useStore(connection.session).site?.first ?? "white";
  const openings = legalMoves(START, first);
  const from = beforeDetour();
  const wayBack =
    /^\/[gt]\//.test(from) && t(from.startsWith("/g/") ? "rules.back_to_game" : "rules.back_to_tournament");
  return (
    <div class="rules stack">
      <div class="hero">
        <h1>{t("rules.heading")}</h1>
        <p>
          {t("rules.summary")}
          {gap()}
          {wayBack && <a href={from}>{wayBack}</a>}
        </p>
      </div>
      <Rule
        title={t("rules.start")}
        pictures={
          <Diagram
            board={START}
            hints={openings}
            label={t("rules.start_picture", { squares: formatList(openings) })}
          />
        }
      >
        <p>{t("rules.start_text")}</p>
        <p>{t("rules.start_first", { color: colorName(first) })}</p>
      </Rule>
      <Rule
        title={t("rules.flip")}
        pictures={
          <>
            <Diagram board={BEFORE_FLIP} hints={["c6"]} label={t("rules.flip_before")} />
            <Diagram
              board={AFTER_FLIP.board}
              last="c6"
              flipped={AFTER_FLIP.last?.flipped}
              label={t("rules.flip_after", { squares: formatList(AFTER_FLIP.last?.flipped ?? []) })}
            />
          </>
        }
      >
        <p>{t("rules.flip_text")}</p>
        <p>{t("rules.flip_example")}</p>
      </Rule>
      <Rule
        title={t("rules.pass")}
        pictures={
          <Diagram
            board={STUCK.board}
            hints={legalMoves(STUCK.board, "black")}
            label={t("rules.pass_picture")}
          />
        }
      >
        <p>{t("rules.pass_text")}</p>
        <p>{t("rules.pass_example")}</p>
      </Rule>
      <Rule title={t("rules.end")} pictures={<Diagram board={FULL} />}>
        <p>{t("rules.end_text", countDiscs(FULL))}</p>
        <p>{t("rules.score_text")}</p>
      </Rule>
      <Practice key={first} first={first} />
      <a class="button primary large" href={wayBack ? from : "/"}>
        {wayBack || t("rules.play")}
      </a>
    </div>
  );
}

function Practice({ first }: { first: Color }): JSX.Element {
  const start: Position = { board: START, last: null, passed: null, turn: first };
  const [position, setPosition] = useState(start);
  const { board, last, passed, turn } = position;
  const legal = turn ? legalMoves(board, turn) : [];

  function onSelect(square: Square): void {
    setPosition(afterTap(position, square) ?? position);
  }

  return (
    <Rule
      title={t("rules.try")}
      pictures={<Board board={board} last={last?.square} hints={legal} mover={turn} onSelect={onSelect} />}
    >
      <p>{t("rules.try_text")}</p>
      <p role="status">
        {last && <span class="unseen">{moveInWords(last)} </span>}
        {passed && passInWords(passed, null) + gap()}
        <b>{asSentence(turn ? t("game.turn_of", { color: colorName(turn) }) : t("rules.game_over"))}</b>
        {gap()}
        {asSentence(countsInWords(countDiscs(board)))}
      </p>
      <button type="button" onClick={() => setPosition(start)}>
        {t("button.start_again")}
      </button>
    </Rule>
  );
}
