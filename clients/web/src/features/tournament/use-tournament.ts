import { useEffect, useState } from "preact/hooks";
import { tournamentPath } from "../../lib/paths";
import { useParam } from "../../lib/router";
import { useStore } from "../../lib/store";
import { type Instant, now } from "../../lib/time";
import { connection, type Refusal, type Session } from "../../net/connection";
import type {
  ArenaPlaceMessage,
  ClubMessage,
  Pairing,
  Pairings,
  TournamentMessage,
} from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { belongsTo, organises, useClub } from "../../shared/use-club";

export interface Followed {
  state: TournamentMessage;
  at: Instant;
  /** The club whose event it is. */
  club: ClubMessage | null;
  /** The viewer's own, in an arena that they have entered. */
  place: ArenaPlaceMessage | null;
}

export const isDirector = (
  { state: { director, co_directors = [], settings }, club }: Followed,
  { player, account }: Session,
): boolean =>
  account?.admin === true ||
  organises(club) ||
  [...(settings.club ? [] : [director]), ...co_directors].some(({ id }) => id === player?.id);

/** It is for its club only, and the viewer is not known to be in that. */
export const isShutOut = ({ state, club }: Followed): boolean =>
  !!state.settings.club_only && !belongsTo(club);

export const boardPath = ({ tournament }: TournamentMessage, round: number, board: number): string =>
  `${tournamentPath(tournament)}/board?round=${round}&board=${board}`;

export function ownLiveBoard({ pairings }: TournamentMessage): Pairing | undefined {
  const me = connection.session.value.player?.id;
  return pairings.boards.find(
    ({ black, white, game, score }) => game && !score && (black === me || white === me),
  );
}

/** Follows a tournament across connections. Null stops that. */
export function useTournament(tournament: string | null): [Followed | null, Refusal | null] {
  const [latest, setLatest] = useState<Pick<Followed, "state" | "at"> | null>(null);
  const [place, setPlace] = useState<ArenaPlaceMessage | null>(null);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  const club = useClub(latest?.state.settings.club);
  const { player } = useStore(connection.session);
  useEffect(() => {
    if (!tournament) return;
    return connection.subscribe({
      request: () => ({ type: "watch_tournament", tournament }),
      onMessage: (message) => {
        if (
          message.type === "error" &&
          message.reason === "left_the_club" &&
          message.args.tournament === tournament
        ) {
          setRefusal(message);
          setLatest(null);
        }
        if (!("tournament" in message) || message.tournament !== tournament) return;
        if (message.type === "tournament") setLatest({ state: message, at: now() });
        else if (message.type === "arena_place") setPlace(message);
      },
      onRefusal: (refused) => {
        setRefusal(refused);
        // Another player has taken this tab, who may not see it.
        if (refused.reason === "no_such_tournament") setLatest(null);
      },
      leave: { type: "leave_tournament", tournament },
    });
  }, [tournament]);
  return [
    latest && { ...latest, club, place: place?.placing.player.id === player?.id ? place : null },
    refusal,
  ];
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
