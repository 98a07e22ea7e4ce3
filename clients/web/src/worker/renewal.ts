// A push service may replace a subscription while no page is open. The worker then tells the server itself.
// If that fails, the next visit does.
import { readCookie } from "../net/identity-cookie";
import type { ServerMessage, SubscribePushRequest } from "../net/messages";
import { readPushNote, subscribeRequest } from "../net/push-note";
import { Socket } from "../net/socket";
import { scope } from "./scope";

function sendAs(player: string, token: string, request: SubscribePushRequest): Promise<void> {
  return new Promise((resolve) => {
    function message(reply: ServerMessage): void {
      if (reply.type === "welcome" && reply.player.id === player) socket.send({ ...request, id: "renewal" });
      else if (
        reply.type === "welcome" ||
        reply.type === "error" ||
        ("id" in reply && reply.id === "renewal")
      ) {
        socket.close();
        resolve();
      }
    }
    const socket = new Socket({ type: "hello", protocol: 1, token }, { message, lost: resolve });
  });
}

export async function renewSubscription(): Promise<void> {
  const note = await readPushNote();
  if (!note) return;
  const { pushManager } = scope.registration;
  const subscription =
    (await pushManager.getSubscription()) ??
    (await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: note.key }));
  // A worker cannot read the page's storage, but the cookie holds the same token.
  const token = (await readCookie())?.token;
  if (token) await sendAs(note.player, token, subscribeRequest(subscription, note));
}
