import { useEffect } from "preact/hooks";
import type { ListGamesRequest, Summary } from "../net/messages";
import { useQuery } from "../net/use-query";
import { ownGames } from "./followed-games";
import type { Game } from "./game";

/** For the games that this tab does not follow. */
const REFRESH_MS = 15_000;
/** The followed games arrive one after another. */
const GATHER_MS = 150;

const stateOf = (games: Game[]): string =>
  games.map(({ state, room }) => [state.game, state.version, room.paused, Object.values(room.offers)]).join();

/** A list of the player's games that stays fresh; null until it has come. */
export function useOwnGames(which: Pick<ListGamesRequest, "my_turn" | "limit">): Summary[] | null {
  const [list, reload] = useQuery({ type: "list_games", ...which }, "games", REFRESH_MS);
  useEffect(() => {
    let timer = 0;
    const stopListening = ownGames.subscribe((now, before) => {
      if (stateOf(now) === stateOf(before)) return;
      clearTimeout(timer);
      timer = setTimeout(reload, GATHER_MS);
    });
    return () => {
      stopListening();
      clearTimeout(timer);
    };
  }, []);
  return list?.type === "games" ? list.games : null;
}
