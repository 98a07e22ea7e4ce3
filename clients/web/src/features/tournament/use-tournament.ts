import { useEffect, useState } from "preact/hooks";
import { type Instant, now } from "../../lib/time";
import { connection, type Refusal } from "../../net/connection";
import type { Pairing, TournamentMessage } from "../../net/messages";
import { goToBoard } from "../../shared/new-game/matchmaking";

export interface Followed {
  state: TournamentMessage;
  at: Instant;
}

export function ownLiveBoard({ pairings }: TournamentMessage): Pairing | undefined {
  const me = connection.session.value.player?.id;
  return pairings.boards.find(
    ({ black, white, game, score }) => game && !score && (black === me || white === me),
  );
}

/** Follows a tournament across connections. If it `leads`, it takes the player to their board. */
export function useTournament(tournament: string, opensBoard: boolean): [Followed | null, Refusal | null] {
  const [followed, setFollowed] = useState<Followed | null>(null);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  useEffect(() => {
    const stopListening = connection.listen((state) => {
      if (state.type !== "tournament" || state.tournament !== tournament) return;
      setFollowed({ state, at: now() });
      const game = opensBoard && ownLiveBoard(state)?.game;
      if (game) goToBoard(game, tournament);
    });
    const stopAsking = connection.keepAsking(() => ({ type: "watch_tournament", tournament }), setRefusal);
    return () => {
      stopListening();
      stopAsking();
      if (connection.online) connection.ask({ type: "leave_tournament", tournament });
    };
  }, [tournament, opensBoard]);
  return [followed, refusal];
}
