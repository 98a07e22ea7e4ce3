import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type Position, replay } from "../../board/rules";
import type { OpeningsDocument } from "../../net/messages";
import { useFetched } from "../../net/use-fetched";
import { OpeningName } from "../../shared/game-view/opening-name";
import { canonical } from "../../shared/study/symmetry";

/** By their canonical positions. */
let names: Map<string, string> | undefined;

const endOf = (moves: string): string =>
  canonical(replay({ first: "black", position: null }, moves).at(-1) as Position);

/** The last named opening that a line has been through by that ply. */
export function LineName({ positions, ply }: { positions: Position[]; ply: number }): JSX.Element {
  const { value } = useFetched<OpeningsDocument>(names ? null : "openings");
  names ??= value && new Map(value.openings.map(({ name, moves }) => [endOf(moves), name]));
  const along = useMemo(
    () => positions.map((position) => names?.get(canonical(position))),
    [positions, names],
  );
  return <OpeningName name={along.slice(0, ply + 1).findLast(Boolean)} />;
}
