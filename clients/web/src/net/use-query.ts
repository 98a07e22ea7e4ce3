import { useEffect, useState } from "preact/hooks";
import { onReturn } from "../lib/lifecycle";
import { useStore } from "../lib/store";
import { connection, type Refusal } from "./connection";
import type { ClientMessage, ListGamesRequest, ProfileRequest, ServerMessage, Summary } from "./messages";

type Answer<Type> = Extract<ServerMessage, { type: Type }> | Refusal | null;

/**
 * The answer to `request`; null at first. It is asked again when it changes, on each connection, when the
 * viewer comes back to the page, on demand, and `everyMs` while the page is in sight.
 */
export function useQuery<Type extends ServerMessage["type"]>(
  request: ClientMessage | null,
  type: Type,
  everyMs?: number,
): [answer: Answer<Type>, askAgain: () => void] {
  const online = useStore(connection.session).status === "online";
  const [answer, setAnswer] = useState<Answer<Type>>(null);
  const [round, setRound] = useState(0);
  const askAgain = (): void => setRound((count) => count + 1);

  useEffect(() => {
    if (!online || !request) return;
    let wanted = true;
    connection.query(request, type).then((found) => {
      // An older answer is worth more than the news that there is no newer one just now.
      const passes = "retry_after_ms" in found || ("code" in found && found.code === "disconnected");
      if (wanted) setAnswer((earlier) => (passes ? (earlier ?? found) : found));
    });
    const timer = everyMs && setInterval(() => document.hidden || askAgain(), everyMs);
    const stopListening = onReturn(askAgain);
    return () => {
      wanted = false;
      clearInterval(timer);
      stopListening();
    };
  }, [JSON.stringify(request), online, round]);
  return [answer, askAgain];
}

interface Page {
  games: Summary[];
  next: string | null;
}

/** The games of `first` and of the pages after it that were asked for. `more` is null at the end. */
export function useLaterPages(
  request: ListGamesRequest | ProfileRequest,
  first: Page | null,
): [games: Summary[], more: (() => Promise<Refusal | null>) | null] {
  const [later, setLater] = useState<Page | null>(null);
  const all = [...(first?.games ?? []), ...(later?.games ?? [])];
  const games = all.filter(({ game }, index) => all.findIndex((other) => other.game === game) === index);
  const before = (later ?? first)?.next;

  async function more(): Promise<Refusal | null> {
    const page = await connection.query(
      { ...request, before },
      request.type === "profile" ? "profile" : "games",
    );
    if (page.type === "error") return page;
    // With the first page's games too, which a newer first page may push out.
    setLater({ games: [...games, ...page.games], next: page.next });
    return null;
  }
  return [games, before ? more : null];
}
