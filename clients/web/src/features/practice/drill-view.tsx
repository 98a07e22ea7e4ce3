import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useState } from "preact/hooks";
import { Board } from "../../board/board";
import { legalMoves, opponent, type Position, replay } from "../../board/rules";
import { moveInWords } from "../../board/words";
import { formatList } from "../../i18n/format";
import { sentences, t } from "../../i18n/t";
import type { Color, Square } from "../../net/messages";
import { GameLayout } from "../../shared/game-view/layout";
import { StaticPlayer } from "../../shared/game-view/static-player";
import { afterTap } from "../../shared/game-view/tap";
import { squaresOf } from "../../shared/study/tree";
import { announce, showToast } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { playSound } from "../../ui/sound";
import type { Book } from "./book";
import "../../shared/game-view/outlook.lazy.css";

const REPLY_MS = 500;

interface DrillViewProps {
  name: string;
  book: Book;
  me: Color;
  /** The address at which a line is studied. */
  addressOf: (path: string) => string;
}

/** The site plays the other side, and corrects any move that leaves the book. Remount it for another. */
export function DrillView({ name, book, me, addressOf }: DrillViewProps): JSX.Element {
  const [path, setPath] = useState("");
  const [corrected, setCorrected] = useState<{ path: string; square?: Square }[]>([]);
  /** The lines that have been played without a correction. */
  const [known, setKnown] = useState<string[]>([]);
  const shown = useMemo(() => replay(book, path).at(-1) as Position, [path]);
  const expected = useMemo(() => book.movesAfter(path, shown), [shown]);
  const correction = corrected.findLast((each) => each.path === path);
  const slips = new Set(corrected.map((each) => each.path)).size;
  const isOver = expected.length === 0;
  const isMine = shown.turn === me && !isOver;
  const leadsOn = (square: Square): boolean =>
    book.lines.some((line) => line.startsWith(path + square) && !known.includes(line));
  useTitle(t("drill.of", { name }));

  function advance(square: Square): void {
    const next = replay(book, path + square).at(-1) as Position;
    setPath(path + square);
    playSound("move");
    if (next.last) announce(moveInWords(next.last));
  }

  function onSelect(square: Square): void {
    if (square === shown.last?.square) return;
    if (!isMine) showToast(t(isOver ? "drill.is_over" : "game.not_your_turn"));
    else if (expected.includes(square)) advance(square);
    else if (afterTap(shown, square)) setCorrected([...corrected, { path, square }]);
  }

  // A plain effect ends a frame late, when the reply may already have undone a new start.
  useLayoutEffect(() => {
    if (isOver && slips === 0 && !known.includes(path)) setKnown([...known, path]);
    if (isOver || isMine) return;
    const open = expected.filter(leadsOn);
    const choices = open.length > 0 ? open : book.lines.length > 1 ? expected : expected.slice(0, 1);
    const timer = setTimeout(
      () => advance(choices[Math.floor(Math.random() * choices.length)] as Square),
      REPLY_MS,
    );
    return () => clearTimeout(timer);
  }, [shown]);

  function status(): [title: string, detail: string] {
    if (isOver)
      return [
        t("drill.complete"),
        slips === 0 ? t("drill.flawless") : t("drill.corrections", { count: slips }),
      ];
    if (correction)
      return [
        correction.square ? t("drill.wrong", { square: correction.square }) : t("drill.your_move"),
        t("drill.expected", { moves: formatList(expected) }),
      ];
    if (!isMine) return [t("drill.replying"), ""];
    const open = expected.filter(leadsOn);
    const hasChoice = book.lines.length > 1 && open.length > 0 && open.length < expected.length;
    return [t("drill.your_move"), t(hasChoice ? "drill.another_way" : "drill.recall")];
  }
  const [title, detail] = status();
  const shownMove = correction && expected[0];

  return (
    <GameLayout kind="puzzle">
      <h1 class="unseen">{t("drill.of", { name })}</h1>
      <StaticPlayer position={shown} color={opponent(me)} place="top" name={name} over={isOver} />
      <div class="board-area">
        <Board
          board={shown.board}
          last={shown.last?.square}
          hints={isMine ? legalMoves(shown.board, me) : []}
          mover={isMine ? me : null}
          intent={shownMove ? { square: shownMove, label: t("drill.square_expected") } : null}
          onSelect={onSelect}
        />
      </div>
      <StaticPlayer position={shown} color={me} place="bottom" name={t("drill.you")} over={isOver} />
      <section class="status" aria-label={t("game.status")}>
        <div class="outlook" aria-live="polite">
          <h2>{title}</h2>
          <p>
            {sentences(
              detail,
              book.lines.length > 1 && t("drill.known", { known: known.length, count: book.lines.length }),
            )}
          </p>
        </div>
        <div class="buttons actions">
          <button
            type="button"
            aria-disabled={!isMine}
            onClick={() => isMine && setCorrected([...corrected, { path }])}
          >
            {t("drill.show")}
          </button>
          <button
            type="button"
            class={isOver ? "primary" : undefined}
            onClick={() => {
              setPath("");
              setCorrected([]);
            }}
          >
            {t(
              isOver && known.length < book.lines.length && slips === 0
                ? "drill.next_line"
                : "button.start_again",
            )}
          </button>
        </div>
      </section>
      <div class="side">
        <section class="card game-info" aria-label={t("game.about")}>
          {path && <p class="origin">{squaresOf(path).join(" ")}</p>}
          {book.comments[path] && (
            <p class="comment prompt origin" dir="auto">
              {book.comments[path]}
            </p>
          )}
          <div class="links">
            <a href={addressOf(path)}>{t("drill.analyse")}</a>
            <a href="/drills">{t("drill.choose_another")}</a>
          </div>
        </section>
      </div>
    </GameLayout>
  );
}
