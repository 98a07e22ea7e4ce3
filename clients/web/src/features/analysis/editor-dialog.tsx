import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Board } from "../../board/board";
import { countDiscs, discAt, legalMoves, opponent, type Position, SQUARES, START } from "../../board/rules";
import { colorName, countsInWords } from "../../board/words";
import { asSentence, sentences, t } from "../../i18n/t";
import { navigate } from "../../lib/router";
import type { Color, Square } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { Choice } from "../../ui/fields";

const MARKS = { black: "X", white: "O", none: "-" };
const COLORS = ["black", "white"] as const;

/** Sets a position up, and opens it on the analysis board. */
export function EditorDialog({ from, onClose }: { from: Position; onClose: () => void }): JSX.Element {
  const [board, setBoard] = useState(from.board);
  const [turn, setTurn] = useState<Color>(from.turn ?? "white");
  const [brush, setBrush] = useState<keyof typeof MARKS>("black");
  const canMove = (color: Color): boolean => legalMoves(board, color).length > 0;
  const isOver = !canMove(turn) && !canMove(opponent(turn));
  const colors = COLORS.map((color) => [color, colorName(color)] as const);

  function paint(square: Square): void {
    const index = SQUARES.indexOf(square);
    setBoard(
      board.slice(0, index) +
        MARKS[discAt(board, square) === brush ? "none" : brush] +
        board.slice(index + 1),
    );
  }
  function open(): void {
    onClose();
    navigate(`/analysis?position=${board}${MARKS[turn]}`);
  }

  return (
    <Dialog title={t("tools.open.edit")} insists onClose={onClose}>
      <div class="editor">
        <Board board={board} onSelect={paint} />
      </div>
      <Choice
        legend={t("tools.brush")}
        value={brush}
        choices={[...colors, ["none", t("tools.erase")]]}
        onChange={setBrush}
      />
      <Choice legend={t("tools.side_to_move")} value={turn} choices={colors} onChange={setTurn} />
      <p class="muted" role="status">
        {sentences(
          asSentence(countsInWords(countDiscs(board))),
          isOver
            ? t("tools.nobody_moves")
            : !canMove(turn) && asSentence(t("game.color_passes", { color: colorName(turn) })),
        )}
      </p>
      <div class="buttons">
        <button type="button" class="primary" disabled={isOver} onClick={open}>
          {t("tools.analyse")}
        </button>
        <button type="button" onClick={() => setBoard(START)}>
          {t("tools.usual_start")}
        </button>
        <button type="button" onClick={() => setBoard(MARKS.none.repeat(64))}>
          {t("tools.clear")}
        </button>
      </div>
    </Dialog>
  );
}
