// The ways in which this browser, or this tab, becomes another player.

import { navigate } from "../../lib/router";
import { browserStorage } from "../../lib/storage";
import { connection, DISCONNECTED, type Refusal } from "../../net/connection";
import {
  forgetEveryone,
  forgetMember,
  forgetSecondGuest,
  isSecondGuest,
  secondGuest,
  setSecondGuest,
  storedIdentity,
  storeIdentity,
} from "../../net/identity";
import type { HelloRequest, ServerMessage, WelcomeMessage } from "../../net/messages";
import { Socket } from "../../net/socket";
import { request, showToast } from "../../ui/notices";

export function playAsSecondGuest(second: boolean): void {
  setSecondGuest(second);
  connection.restart();
}

/** "Not me": erases every stored identity. In a second guest's tab, erases only that guest. */
export function forgetPlayer(): void {
  if (isSecondGuest()) {
    forgetSecondGuest();
    setSecondGuest(false);
  } else {
    forgetEveryone();
    browserStorage.write("new-game", null);
  }
  connection.restart();
}

/** Stops playing as the member. Call it once the server has revoked their token. */
export function leaveMember(): void {
  forgetMember();
  connection.restart();
}

/** Uses a socket of its own, so that a wrong code or password leaves the present player as they are. */
export function signIn(who: Omit<HelloRequest, "type" | "protocol">): Promise<WelcomeMessage | Refusal> {
  return new Promise((resolve) => {
    function message(reply: ServerMessage): void {
      if (reply.type !== "welcome" && reply.type !== "error") return;
      socket.close();
      if (reply.type === "welcome") {
        setSecondGuest(false);
        if (secondGuest()?.id === reply.player.id) forgetSecondGuest();
        const before = storedIdentity();
        const guest = before?.guest === undefined && before?.id !== reply.player.id ? before : before?.guest;
        storeIdentity({
          id: reply.player.id,
          token: reply.token,
          ...(reply.player.member && { guest: guest ?? null }),
        });
        connection.restart();
      }
      resolve(reply);
    }
    const socket = new Socket(
      { type: "hello", protocol: 1, ...who },
      { message, lost: () => resolve(DISCONNECTED) },
    );
  });
}

export async function logOut(everywhere: boolean): Promise<void> {
  if (!(await request({ type: "log_out", everywhere }))) return;
  navigate("/");
  leaveMember();
  showToast(everywhere ? "You are logged out everywhere." : "You are logged out.");
}
