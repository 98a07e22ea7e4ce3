import { useLayoutEffect } from "preact/hooks";
import { countDiscs, type Position } from "../../board/rules";
import { colorName, countsInWords, moveInWords } from "../../board/words";
import { asSentence, sentences, t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import { halfWidth } from "../../lib/text";
import { announce } from "../../ui/notices";

export interface History {
  /** The ply on the board. */
  ply: number;
  /** The position on the board, unless that is the latest. */
  past: Position | null;
  /** Goes to the nearest ply that exists. */
  show(ply: number): void;
  /** Goes one step back; null at the start. */
  back: (() => void) | null;
}

export function announceStep(positions: Position[], ply: number): void {
  const { last, passed, board } = positions[ply] as Position;
  announce(
    sentences(
      last
        ? t("moves.position", { number: ply, total: positions.length - 1, move: moveInWords(last) })
        : t("moves.start"),
      passed && asSentence(t("game.color_passes", { color: colorName(passed) })),
      asSentence(countsInWords(countDiscs(board))),
    ),
  );
}

/** Which of a game's positions is shown, as the address has it. The latest advances with each new move. */
export function useHistory(positions: Position[]): History {
  const chosen = Number.parseInt(useParam("move") ?? "", 10);
  const latest = positions.length - 1;
  const ply = chosen >= 0 && chosen < latest ? chosen : latest;
  // A takeback may have reached the chosen ply.
  useLayoutEffect(() => {
    if (chosen >= latest) setParams({ move: null });
  }, [chosen, latest]);

  function show(wanted: number): void {
    const next = Math.max(0, Math.min(wanted, latest));
    if (next === ply) return;
    setParams({ move: next === latest ? null : next });
    announceStep(positions, next);
  }

  return {
    ply,
    past: ply < latest ? (positions[ply] ?? null) : null,
    show,
    back: ply > 0 ? () => show(ply - 1) : null,
  };
}

/** Returns whether `key` is one that steps. */
function step({ ply, show, back }: History, key: string): boolean {
  if (key === "ArrowLeft" || key === ",") back?.();
  else if (key === "ArrowRight" || key === ".") show(ply + 1);
  else if (key === "Home") show(0);
  else if (key === "End") show(Infinity);
  else return false;
  return true;
}

const TAKES_KEYS = "input:not([type=checkbox]), select, textarea, dialog";

/** Lets the page's keys step through `history`. `onOther` gets the rest, and says whether it used one. */
export function useHistoryKeys(
  history: History,
  onOther?: (key: string, target: HTMLElement) => boolean,
): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const target = event.target as HTMLElement;
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (event.defaultPrevented || modified || target.closest(TAKES_KEYS)) return;
      const key = halfWidth(event.key);
      if (step(history, key) || onOther?.(key, target)) event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}
