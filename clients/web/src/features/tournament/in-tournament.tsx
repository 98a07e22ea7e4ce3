import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { lazy } from "../../ui/lazy";
import { useTournament } from "./use-tournament";

const ArenaBar = lazy(async () => (await import("./arena/bar")).ArenaBar, "place");
const BetweenGames = lazy(async () => (await import("./between-games")).BetweenGames, "tournament", "place");

/** What the page of a game shows of its tournament. While the game is on, only an arena has something to say. */
export function InTournament({ code, isOver }: { code: string; isOver?: boolean }): JSX.Element | null {
  const [hasRounds, setHasRounds] = useState(false);
  const [followed] = useTournament(hasRounds && !isOver ? null : code);
  useEffect(() => setHasRounds(followed !== null && !followed.state.arena), [followed?.state]);
  if (isOver) return <BetweenGames code={code} followed={followed} />;
  return followed?.state.arena ? <ArenaBar followed={followed} /> : null;
}
