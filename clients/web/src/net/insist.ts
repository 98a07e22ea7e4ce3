import { connection, type Refusal, retryDelay } from "./connection";
import type { ClientMessage, ServerMessage } from "./messages";

/**
 * Asks until the server has answered or refused for good, also across lost connections, so the request must be safe
 * to repeat. Returns the function that gives up.
 */
export function insist<Type extends ServerMessage["type"]>(
  request: ClientMessage,
  type: Type,
  take: (answer: Extract<ServerMessage, { type: Type }> | Refusal) => void,
): () => void {
  let wanted = true;
  async function attempt(): Promise<void> {
    if (!wanted) return;
    const answer = await connection.query(request, type);
    const refusal = answer.type === "error" ? (answer as Refusal) : null;
    if (refusal?.code === "disconnected" || refusal?.retry_after_ms) setTimeout(attempt, retryDelay(refusal));
    else if (wanted) take(answer);
  }
  attempt();
  return () => {
    wanted = false;
  };
}
