import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { useStore } from "../../lib/store";
import { sentence } from "../../lib/text";
import { connection } from "../../net/connection";
import { fetchJson } from "../../net/http";
import type { GameCode, GameDocument } from "../../net/messages";
import { Loading, MessagePage } from "../../ui/page";
import { type ReviewedGame, reviewedGameOf } from "./reviewed-game";

interface WithGameProps {
  game: GameCode;
  children: (reviewed: ReviewedGame) => JSX.Element;
}

/** Fetches a finished game, and waits to know who is looking at it. */
export function WithGame({ game, children }: WithGameProps): JSX.Element {
  const [found, setFound] = useState<GameDocument | Error | null>(null);
  const { player } = useStore(connection.session);
  useEffect(() => void fetchJson<GameDocument>(`games/${game}`).then(setFound, setFound), [game]);
  const reviewed = useMemo(
    () => (found && "room" in found ? reviewedGameOf(found) : null),
    [found, player?.id],
  );

  if (found instanceof Error) return <MessagePage title="No review">{sentence(found.message)}</MessagePage>;
  if (found && !found.state.result)
    return <MessagePage title="No review">Only a finished game can be reviewed.</MessagePage>;
  return reviewed && player ? children(reviewed) : <Loading>Opening the game…</Loading>;
}
