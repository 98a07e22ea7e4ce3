import { useLayoutEffect, useState } from "preact/hooks";
import { countDiscs, type Position } from "../../board/rules";
import { colorName, countsInWords, moveInWords } from "../../board/words";
import { announce } from "../../ui/notices";

export interface History {
  /** The ply on the board. */
  ply: number;
  /** The position on the board, unless that is the latest. */
  past: Position | null;
  /** Goes to the nearest ply that exists. */
  show(ply: number): void;
}

/** Which of a game's positions is shown. While that is the latest, it advances with each new move. */
export function useHistory(positions: Position[]): History {
  const [chosen, setChosen] = useState<number | null>(null);
  const latest = positions.length - 1;
  // A takeback may have reached the chosen ply.
  if (chosen !== null && chosen >= latest) setChosen(null);
  const ply = Math.min(chosen ?? latest, latest);

  function show(wanted: number): void {
    const next = Math.max(0, Math.min(wanted, latest));
    if (next === ply) return;
    setChosen(next === latest ? null : next);
    const { last, passed, board } = positions[next] as Position;
    const how = last ? `Move ${next} of ${latest}: ${moveInWords(last)}` : "Starting position.";
    announce(`${how} ${passed ? `${colorName(passed)} passes. ` : ""}${countsInWords(countDiscs(board))}.`);
  }

  return { ply, past: ply < latest ? (positions[ply] ?? null) : null, show };
}

/** The ply to which `key` steps from `ply`; null for other keys. */
function historyStep(key: string, ply: number): number | null {
  if (key === "ArrowLeft" || key === ",") return ply - 1;
  if (key === "ArrowRight" || key === ".") return ply + 1;
  if (key === "Home") return 0;
  return key === "End" ? Infinity : null;
}

/** Lets the page's keys step through `history`. `onOther` gets the rest, and says whether it used one. */
export function useHistoryKeys(
  history: History,
  onOther?: (key: string, target: HTMLElement) => boolean,
): void {
  useLayoutEffect(() => {
    function onKeyDown(event: KeyboardEvent): void {
      const target = event.target as HTMLElement;
      const modified = event.ctrlKey || event.metaKey || event.altKey;
      if (event.defaultPrevented || modified || target.closest("input, dialog")) return;
      const ply = historyStep(event.key, history.ply);
      if (ply !== null) history.show(ply);
      if (ply !== null || onOther?.(event.key, target)) event.preventDefault();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
}
