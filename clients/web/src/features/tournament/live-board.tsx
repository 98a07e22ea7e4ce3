import type { JSX } from "preact";
import { Diagram } from "../../board/diagram";
import { opponent, START } from "../../board/rules";
import { useStore } from "../../lib/store";
import type { Counts, GameCode, Pairing, StateMessage } from "../../net/messages";
import { useGameClient } from "../../shared/followed-games";
import { Chip } from "../../ui/fields";

export type Shown = Pick<StateMessage, "board" | "last" | "turn" | "discs">;

export const useLiveState = (game: GameCode): Shown | undefined =>
  useStore(useGameClient(game).view).game?.state;

interface BoardAndNamesProps {
  pairing: Pairing;
  nameOf: (id: string) => string;
  state?: Shown;
  /** The score of the pairing's first game, if this is its second. */
  before?: Counts | null;
}

/** A picture of a board, if its moves are known, above its players and their discs. */
export function BoardAndNames({ pairing, nameOf, state, before }: BoardAndNamesProps): JSX.Element {
  return (
    <>
      {(pairing.game ?? pairing.moves) && (
        <Diagram board={state?.board ?? START} last={state?.last?.square} />
      )}
      {(["black", "white"] as const).map((color) => (
        <p key={color} class={state?.turn === color ? "on-move" : undefined}>
          <Chip color={color} /> <bdi>{nameOf(pairing[color])}</bdi>{" "}
          {before && <small>{before[opponent(color)]}&nbsp;+</small>}{" "}
          <b>{(pairing.score ?? state?.discs)?.[color]}</b>
        </p>
      ))}
    </>
  );
}
