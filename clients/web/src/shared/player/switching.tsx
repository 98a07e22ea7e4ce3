// The ways in which this browser, or this tab, becomes another player. Each asks first if something is at stake.

import { shownName } from "../../i18n/names";
import { sentences, t } from "../../i18n/t";
import { navigate } from "../../lib/router";
import { browserStorage, tabStorage } from "../../lib/storage";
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
import { releaseDevice } from "../../net/push";
import { Socket } from "../../net/socket";
import { confirm } from "../../ui/confirm";
import { request, showToast } from "../../ui/notices";
import { isLive, ownGames } from "../followed-games";

/** A sentence to add to a question, if leaving now would cost a game. */
function liveGamesWarning(): string {
  const count = ownGames.value.filter(isLive).length;
  return count > 0 ? t("player.games_under_way", { count }) : "";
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

/** t("player.not_me"): erases every stored identity. In a second guest's tab, erases only that guest. */
export async function forgetPlayer(player: Player): Promise<void> {
  const isSecond = isSecondGuest();
  const text = sentences(
    t(isSecond ? "player.forget_second" : "player.forget_all"),
    t("player.forget_games", { name: shownName(player) }),
    liveGamesWarning(),
  );
  if (!(await confirm({ title: t("player.forget_question"), text, action: t("player.forget") }))) return;
  if (!isSecond) releaseDevice();
  const unreached = await connection.attempt({ type: "transfer", cancel: true });
  if (isSecond) {
    forgetSecondGuest();
    setSecondGuest(false);
  } else {
    forgetEveryone();
    for (const key of ["new-game", "new-game-dialog", "solved"]) browserStorage.write(key, null);
    for (const key of ["imported", "import-remarks"]) tabStorage.write(key, null);
  }
  navigate("/");
  connection.restart();
  const outcome = isSecond ? t("player.forgot_second") : t("player.forgot_all");
  showToast(sentences(outcome, unreached && t("player.code_still_works")));
}

/** Stops playing as the member. Call it once the server has revoked their token. */
export function leaveMember(): void {
  navigate("/");
  releaseDevice();
  forgetMember();
  connection.restart();
}

export async function logOut(everywhere: boolean): Promise<void> {
  const title = everywhere ? t("player.log_out_everywhere_question") : t("player.log_out_question");
  const text = sentences(t("player.log_out_text"), liveGamesWarning());
  if (
    !(await confirm({ title, text, action: t("player.log_out") })) ||
    !(await request({ type: "log_out", everywhere }))
  )
    return;
  leaveMember();
  showToast(everywhere ? t("player.logged_out_everywhere") : t("player.logged_out"));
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
  const text = sentences(t("player.adopt_text", { guest: shownName(guest), member: member.name }), warning);
  const question = {
    title: t("player.adopt_question"),
    text,
    action: t("player.adopt"),
    otherwise: t("player.do_not_adopt"),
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
    const text = sentences(
      t(player.member ? "player.replace_member" : "player.replace_guest", { name: shownName(player) }),
      warning,
    );
    if (!(await confirm({ title: t("player.replace_question"), text, action: t("player.use_code") })))
      return null;
  }

  const reply = await greet(who);
  if (reply.type === "error") return reply;
  become(reply);
  if (guest && token && reply.player.member) await offerToAdopt(guest, token, reply.player, warning);
  return reply;
}
