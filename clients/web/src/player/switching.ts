// The ways in which this browser, or this tab, becomes another player.
import { browserShelf } from "../lib/storage";
import { connection, DISCONNECTED, type Refusal } from "../net/connection";
import { setSecondGuest, storeIdentity } from "../net/identity";
import type { ServerMessage, WelcomeMessage } from "../net/messages";
import { Socket } from "../net/socket";

export function playAsSecondGuest(second: boolean): void {
  setSecondGuest(second);
  connection.restart();
}

export function forgetPlayer(): void {
  setSecondGuest(false);
  storeIdentity(null);
  browserShelf.write("new-game", null);
  connection.restart();
}

/** Uses a socket of its own, so that a wrong code leaves the present player as they are. */
export function redeemTransferCode(transfer: string): Promise<WelcomeMessage | Refusal> {
  return new Promise((resolve) => {
    function message(reply: ServerMessage): void {
      if (reply.type !== "welcome" && reply.type !== "error") return;
      socket.close();
      if (reply.type === "welcome") {
        setSecondGuest(false);
        storeIdentity({ id: reply.player.id, token: reply.token });
        connection.restart();
      }
      resolve(reply);
    }
    const socket = new Socket(
      { type: "hello", protocol: 1, transfer },
      { message, lost: () => resolve(DISCONNECTED) },
    );
  });
}
