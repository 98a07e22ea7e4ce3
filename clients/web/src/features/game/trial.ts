// Moves tried on a slow game's board, for both sides. Nothing is sent.
import { useLayoutEffect, useMemo } from "preact/hooks";
import { flips, type Position, play } from "../../board/rules";
import { t } from "../../i18n/t";
import { setParams, useParam } from "../../lib/router";
import type { Game } from "../../shared/game";
import { isSlow } from "../../shared/slow";
import { announce, showToast } from "../../ui/notices";

/** The positions that follow `start`, as far as `moves` are legal. */
export function positionsAfter(start: Position, moves: string): Position[] {
  const positions: Position[] = [];
  for (const square of moves.match(/[a-h][1-8]/g) ?? []) {
    const { board, turn } = positions.at(-1) ?? start;
    if (!turn || flips(board, turn, square).length === 0) break;
    positions.push(play(board, turn, square));
  }
  return positions;
}

export const movesOf = (positions: Position[]): string =>
  positions.map(({ last }) => last?.square ?? "").join("");

export const playsSlowGame = ({ me, state, room }: Game): boolean =>
  me !== null && state.status === "playing" && isSlow(room.settings);

/** The address holds the game's own moves too, so that it tells whether the game has since gone another way. */
export const tryMoves = ({ state }: Game, moves: string): void =>
  setParams({ trial: state.moves + moves, move: null });

export const endTrial = (): void => setParams({ trial: null, move: null });

export function enterTrial(game: Game): void {
  tryMoves(game, "");
  announce(t("play.trial_on"));
}

export function leaveTrial(): void {
  endTrial();
  announce(t("play.trial_off"));
}

/**
 * The positions after each tried move; null unless moves are being tried. While the game is on, only the player ends
 * a trial: otherwise their next tap would be a real move.
 */
export function useTrial(game: Game): Position[] | null {
  const { state, positions } = game;
  const trial = useParam("trial");
  const isAllowed = playsSlowGame(game);
  const fits = trial?.startsWith(state.moves);

  useLayoutEffect(() => {
    if (trial === null) return;
    if (!state.turn) endTrial();
    else if (isAllowed && !fits) {
      tryMoves(game, "");
      showToast(t("play.trial_moved_on"));
    }
  }, [trial, state.moves, state.turn, isAllowed]);

  return useMemo(() => {
    if (trial === null || !isAllowed) return null;
    return positionsAfter(positions.at(-1) as Position, fits ? trial.slice(state.moves.length) : "");
  }, [trial, positions, isAllowed]);
}
