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

/** Follows a tournament across connections. With `opensBoard`, also opens the player's game. */
export function useTournament(tournament: string, opensBoard: boolean): [Followed | null, Refusal | null] {
  const [followed, setFollowed] = useState<Followed | null>(null);
  const [refusal, setRefusal] = useState<Refusal | null>(null);
  useEffect(() => {
    return connection.subscribe({
      request: () => ({ type: "watch_tournament", tournament }),
      onMessage: (message) => {
        if (message.type !== "tournament" || message.tournament !== tournament) return;
        setFollowed({ state: message, at: now() });
        const game = opensBoard && ownLiveBoard(message)?.game;
        if (game) goToBoard(game, tournament);
      },
      onRefusal: setRefusal,
      leave: { type: "leave_tournament", tournament },
    });
  }, [tournament, opensBoard]);
  return [followed, refusal];
}
