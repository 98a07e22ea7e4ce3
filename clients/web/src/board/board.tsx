// biome-ignore-all lint/a11y/useSemanticElements: some browsers drop the roles of a table laid out as a grid
// biome-ignore-all lint/a11y/useFocusableInteractive: the button in each cell takes the focus
import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { t } from "../i18n/t";
import { halfWidth, signed } from "../lib/text";
import type { Color, Board as Marks, MoveScore, Square } from "../net/messages";
import { moveCursor } from "./keys";
import { COLUMNS, columnOf, discAt, rowOf, SQUARES } from "./rules";

/** Something more to show on a square. `kind` is its class, and `label` joins the square's accessible name. */
export interface Mark {
  square: Square;
  kind: string;
  label: string;
  text?: number;
}

interface BoardProps {
  board: Marks;
  /** The last disc placed. Flips ripple outwards from it. */
  last?: Square | null;
  /** Squares to mark as legal moves. */
  hints?: readonly Square[];
  /** The colour that a tap would place; null when the viewer cannot move. */
  mover?: Color | null;
  /** A move chosen but not yet made. `label` joins the square's accessible name. */
  intent?: { square: Square; label: string } | null;
  /** Shown in place of those moves' hints, best first. */
  values?: readonly MoveScore[];
  marks?: readonly Mark[];
  onSelect?: (square: Square) => void;
}

const ROWS: Square[][] = [...COLUMNS].map((_, row) => SQUARES.slice(row * 8, row * 8 + 8));

const distance = (a: Square, b: Square): number =>
  Math.max(Math.abs(columnOf(a) - columnOf(b)), Math.abs(rowOf(a) - rowOf(b)));

/** Draws a position and reports taps. It knows neither whose turn it is nor where moves go. */
export function Board(props: BoardProps): JSX.Element {
  const { board, last, hints = [], mover, intent, values = [], marks = [], onSelect } = props;
  const grid = useRef<HTMLDivElement>(null);
  const [cursor, setCursor] = useState<Square>("d4");

  function onKeyDown(event: KeyboardEvent): void {
    const from = (event.target as HTMLElement).dataset.square;
    if (!from || event.ctrlKey || event.metaKey || event.altKey) return;
    const to = moveCursor(from, halfWidth(event.key), hints);
    if (!to) return;
    event.preventDefault();
    grid.current?.querySelector<HTMLElement>(`[data-square="${to}"]`)?.focus();
  }

  // A mouse leaves the focus off the board, so that the arrow keys still step through the game.
  function onMouseDown(event: MouseEvent): void {
    event.preventDefault();
    if (document.activeElement !== event.target) (document.activeElement as HTMLElement | null)?.blur();
  }

  function cell(square: Square): JSX.Element {
    const disc = discAt(board, square);
    const legal = hints.includes(square);
    const intended = intent?.square === square;
    const value = values.find((each) => each.square === square)?.score;
    const best = value === values[0]?.score;
    const own = marks.filter((mark) => mark.square === square);
    const name = [
      square,
      t(`square.${disc ?? "empty"}`),
      legal && t("square.legal"),
      square === last && t("square.last"),
      intended && intent.label,
      value !== undefined && t(best ? "square.best_value" : "square.value", { value: signed(value) }),
      ...own.map(({ label }) => label),
    ];
    return (
      <div role="gridcell" key={square}>
        <button
          type="button"
          class="square"
          data-square={square}
          aria-label={name.filter(Boolean).join(", ")}
          tabIndex={square === cursor ? 0 : -1}
          onFocus={() => setCursor(square)}
          onClick={() => onSelect?.(square)}
        >
          {disc && <span class={`disc ${disc}`} style={{ "--ripple": last ? distance(square, last) : 0 }} />}
          {own.map(({ kind, text }) => (
            <span key={kind} class={kind} data-text={text} />
          ))}
          {square === last && <span class="last-mark" />}
          {value !== undefined && <span class={best ? "value best" : "value"}>{signed(value)}</span>}
          {!disc && value === undefined && (legal || intended) && (
            <span class={intended ? "intent" : "hint"} />
          )}
        </button>
      </div>
    );
  }

  return (
    <div class="board" data-mover={mover}>
      <Coordinates side="columns" labels={COLUMNS} />
      <Coordinates side="rows" labels="12345678" />
      <div
        class="felt"
        role="grid"
        aria-label={t("board.label")}
        data-repeats
        ref={grid}
        onKeyDown={onKeyDown}
        onMouseDown={onMouseDown}
      >
        {ROWS.map((squares) => (
          <div role="row" key={squares[0]}>
            {squares.map(cell)}
          </div>
        ))}
      </div>
    </div>
  );
}

function Coordinates({ side, labels }: { side: "columns" | "rows"; labels: string }): JSX.Element {
  return (
    <div class={`coordinates ${side}`} aria-hidden="true">
      {[...labels].map((label) => (
        <span key={label}>{label}</span>
      ))}
    </div>
  );
}
