import type { JSX } from "preact";
import type { Refusal } from "../../net/connection";
import type { GameCode } from "../../net/messages";
import { explain } from "../../net/problems";
import { Loading, MessagePage } from "../../ui/page";

/** Stands in for a game that has not arrived, and says why if the server has. */
export function GameToCome({ code, refusal }: { code: GameCode; refusal: Refusal | null }): JSX.Element {
  if (!refusal) return <Loading>Opening the game…</Loading>;
  if (refusal.code === "no_such_game") {
    return (
      <MessagePage title="No such game">
        No game has the code <b>{code}</b>. Check the link, or ask for a new one.
      </MessagePage>
    );
  }
  return (
    <MessagePage title="Cannot open this game yet">
      {explain(refusal)} {refusal.retry_after_ms !== undefined && "Trying again…"}
    </MessagePage>
  );
}
