import { useEffect, useState } from "preact/hooks";
import { tournamentPath } from "../../lib/paths";
import { useParam } from "../../lib/router";
import { type Instant, now } from "../../lib/time";
import { connection, type Refusal, type Session } from "../../net/connection";
import type { Pairing, Pairings, TournamentMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";

export interface Followed {
  state: TournamentMessage;
  at: Instant;
}

export const isDirector = (
  { director, co_directors = [] }: TournamentMessage,
  { player, account }: Session,
): boolean => account?.admin === true || [director, ...co_directors].some(({ id }) => id === player?.id);

export const boardPath = ({ tournament }: TournamentMessage, round: number, board: number): string =>
  `${tournamentPath(tournament)}/board?round=${round}&board=${board}`;

export function ownLiveBoard({ pairings }: TournamentMessage): Pairing | undefined {
  const me = connection.session.value.player?.id;
  return pairings.boards.find(
    ({ black, white, game, score }) => game && !score && (black === me || white === me),
  );
}

/** Follows a tournament across connections. */
export function useTournament(tournament: string): [Followed | null, Refusal | null] {
  const [followed, setFollowed] = useState<Followed | null>(null);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  useEffect(() => {
    return connection.subscribe({
      request: () => ({ type: "watch_tournament", tournament }),
      onMessage: (message) => {
        if (message.type !== "tournament" || message.tournament !== tournament) return;
        setFollowed({ state: message, at: now() });
      },
      onRefusal: setRefusal,
      leave: { type: "leave_tournament", tournament },
    });
  }, [tournament]);
  return [followed, refusal];
}

export const usualRound = ({ settings, round }: TournamentMessage): number =>
  settings.all_at_once ? Math.min(round, 1) : round;

/** The one that the page's address names, or else the usual one. */
export function useShownRound(state: TournamentMessage): number {
  const chosen = Number(useParam("round"));
  return Number.isInteger(chosen) && chosen >= 1 && chosen <= state.round ? chosen : usualRound(state);
}

/** The pairings of any round, kept up to date; null until they have come. */
export function usePairings(state: TournamentMessage, round: number): Pairings | null {
  const isPresent = round === state.round;
  const [earlier, reload] = useQuery(
    isPresent ? null : { type: "round", tournament: state.tournament, round },
    "round",
  );
  useEffect(reload, [state]);
  if (isPresent) return state.pairings;
  return earlier?.type === "round" && earlier.round === round ? earlier.pairings : null;
}
