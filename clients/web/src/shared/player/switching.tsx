// The ways in which this browser, or this tab, becomes another player. Each asks first if something is at stake.
import { navigate } from "../../lib/router";
import { browserStorage, tabStorage } from "../../lib/storage";
import { counted } from "../../lib/text";
import { connection, DISCONNECTED, type Refusal } from "../../net/connection";
import {
  forgetEveryone,
  forgetGuest,
  forgetMember,
  forgetSecondGuest,
  isSecondGuest,
  secondGuest,
  setLoggedOut,
  setSecondGuest,
  storedIdentity,
  storeIdentity,
} from "../../net/identity";
import type { HelloRequest, Player, ServerMessage, WelcomeMessage } from "../../net/messages";
import { Socket } from "../../net/socket";
import { confirm } from "../../ui/confirm";
import { request, showToast } from "../../ui/notices";
import { isLive, ownGames } from "../followed-games";

export function playAsSecondGuest(second: boolean): void {
  setSecondGuest(second);
  connection.restart();
}

/** A sentence to add to a question, if leaving now would cost a game. */
function liveGamesWarning(): string {
  const count = ownGames.value.filter(isLive).length;
  return count > 0 ? ` You have ${counted(count, "game")} under way, and no clock will wait for you.` : "";
}

/** Whether the present player has any game or tournament entry. */
async function hasPlayed(): Promise<boolean> {
  const games = await connection.query({ type: "list_games", finished: true, limit: 1 }, "games");
  const events = await connection.query({ type: "list_tournaments" }, "tournaments");
  return (
    connection.seats.size > 0 ||
    (games.type === "games" && games.games.length > 0) ||
    (events.type === "tournaments" && events.own.length > 0)
  );
}

/** "Not me": erases every stored identity. In a second guest's tab, erases only that guest. */
export async function forgetPlayer({ name }: Player): Promise<void> {
  const isSecond = isSecondGuest();
  const text = (
    <>
      {isSecond ? "This tab will play as your others do." : "This browser will start again as a new guest."}{" "}
      The games of <bdi>{name}</bdi> can then be continued only on a device that already plays as them.
      {liveGamesWarning()}
    </>
  );
  if (!(await confirm({ title: "Forget this player?", text, action: "Forget" }))) return;
  const unreached = await connection.attempt({ type: "transfer", cancel: true });
  if (isSecond) {
    forgetSecondGuest();
    setSecondGuest(false);
  } else {
    forgetEveryone();
    for (const key of ["new-game", "new-game-dialog", "solved"]) browserStorage.write(key, null);
    tabStorage.write("imported", null);
  }
  navigate("/");
  connection.restart();
  const outcome = isSecond
    ? "This tab now plays as your others do."
    : "This browser now plays as a new guest.";
  showToast(unreached ? `${outcome} If you had a one-use code, it works until it expires.` : outcome);
}

/** Stops playing as the member. Call it once the server has revoked their token. */
export function leaveMember(): void {
  navigate("/");
  forgetMember();
  connection.restart();
}

export async function logOut(everywhere: boolean): Promise<void> {
  const title = everywhere ? "Log out everywhere?" : "Log out?";
  const text = `You will need your password to come back.${liveGamesWarning()}`;
  if (
    !(await confirm({ title, text, action: "Log out" })) ||
    !(await request({ type: "log_out", everywhere }))
  )
    return;
  leaveMember();
  showToast(everywhere ? "You are logged out everywhere." : "You are logged out.");
}

type Credentials = Omit<HelloRequest, "type" | "protocol">;

/** Uses a socket of its own, so that a wrong code or password leaves the present player as they are. */
function greet(who: Credentials): Promise<WelcomeMessage | Refusal> {
  return new Promise((resolve) => {
    function message(reply: ServerMessage): void {
      if (reply.type !== "welcome" && reply.type !== "error") return;
      socket.close();
      resolve(reply);
    }
    const socket = new Socket(
      { type: "hello", protocol: 1, ...who },
      { message, lost: () => resolve(DISCONNECTED) },
    );
  });
}

function become({ player, token }: WelcomeMessage): void {
  setSecondGuest(false);
  setLoggedOut(false);
  if (secondGuest()?.id === player.id) forgetSecondGuest();
  const before = storedIdentity();
  const guest = before?.guest === undefined && before?.id !== player.id ? before : before?.guest;
  storeIdentity({ id: player.id, token, ...(player.member && { guest: guest ?? null }) });
  connection.restart();
}

async function offerToAdopt(guest: Player, token: string, member: Player, warning: string): Promise<void> {
  const text = (
    <>
      This browser has played as <bdi>{guest.name}</bdi>. If that was you, make those games and tournament
      entries <bdi>{member.name}</bdi>’s. Otherwise they stay the guest’s, who is back when you log out.
      {warning}
    </>
  );
  const question = {
    title: "Bring your games along?",
    text,
    action: "Bring them along",
    otherwise: "Leave them",
  };
  while (await confirm(question)) {
    if (await request({ type: "adopt_guest", token })) return forgetGuest(token);
  }
}

/** Resolves with null if the user thinks better of it. */
export async function signIn(who: Credentials): Promise<WelcomeMessage | Refusal | null> {
  const { player } = connection.session.value;
  const token = storedIdentity()?.token;
  const warning = liveGamesWarning();
  const guest = player && !player.member && !who.register && (await hasPlayed()) ? player : null;
  if (who.transfer && player && (player.member || guest)) {
    const text = (
      <>
        This browser plays as <bdi>{player.name}</bdi>.{" "}
        {player.member
          ? "It will be logged out."
          : "If the code is another guest’s, it loses those games for good: register first to keep them."}
        {warning}
      </>
    );
    if (!(await confirm({ title: "Play as someone else here?", text, action: "Use the code" }))) return null;
  }

  const reply = await greet(who);
  if (reply.type === "error") return reply;
  become(reply);
  if (guest && token && reply.player.member) await offerToAdopt(guest, token, reply.player, warning);
  return reply;
}
