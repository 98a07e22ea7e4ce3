import type { JSX } from "preact";
import { lazy } from "../../../ui/lazy";
import type { Followed } from "../use-tournament";

const ArenaPage = lazy(async () => (await import("./arena-page")).ArenaPage);
const ArenaWall = lazy(async () => (await import("./wall")).ArenaWall, "share");
const LeaguePage = lazy(async () => (await import("./league-page")).LeaguePage, "league");

/** Whatever follows its code in the address, an arena has only its page and its wall, and the league its page. */
export function ArenaPages({ followed, isWall }: { followed: Followed; isWall: boolean }): JSX.Element {
  if (followed.state.settings.system === "league") return <LeaguePage followed={followed} />;
  return isWall ? <ArenaWall followed={followed} /> : <ArenaPage followed={followed} />;
}
