import { useEffect, useState } from "preact/hooks";
import { useStore } from "../lib/store";
import { connection, type Refusal } from "./connection";
import type { ClientMessage, ServerMessage } from "./messages";

/** The answer to `request`, asked again when that changes, on each connection, and on demand. Null at first. */
export function useQuery<Type extends ServerMessage["type"]>(
  request: ClientMessage,
  type: Type,
): [answer: Extract<ServerMessage, { type: Type }> | Refusal | null, askAgain: () => void] {
  const online = useStore(connection.session).status === "online";
  const [answer, setAnswer] = useState<Extract<ServerMessage, { type: Type }> | Refusal | null>(null);
  const [round, setRound] = useState(0);
  useEffect(() => {
    let wanted = true;
    if (online) connection.query(request, type).then((found) => wanted && setAnswer(found));
    return () => {
      wanted = false;
    };
  }, [JSON.stringify(request), online, round]);
  return [answer, () => setRound((count) => count + 1)];
}
