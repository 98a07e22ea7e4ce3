// Tracks this tab's seek and challenges, and opens the game when one of them, or a tournament, starts it.

import { useLayoutEffect } from "preact/hooks";
import { navigate } from "../../lib/router";
import { tabStorage } from "../../lib/storage";
import { Store } from "../../lib/store";
import { connection } from "../../net/connection";
import type {
  ChallengeMessage,
  ClientMessage,
  GameCode,
  SeekingMessage,
  SeekRequest,
  ServerMessage,
} from "../../net/messages";
import { announce, request, showToast } from "../../ui/notices";
import { playSound } from "../../ui/sound";
import { gamePath } from "../paths";

export const seeking = new Store<SeekingMessage | null>(null);
export const challenges = new Store<ChallengeMessage[]>([]);

/** Whether this tab has asked for a game, and so is the one to go to it. */
let expecting = false;
let lastSeek: SeekRequest | null = null;
let knownGames = new Set<GameCode>();

/** Sends a request that leads to a `game_started`. */
export function expectGame(message: ClientMessage): Promise<boolean> {
  expecting = true;
  knownGames = new Set(connection.seats);
  if (message.type === "seek") lastSeek = message;
  return request(message);
}

function goTo(game: GameCode): void {
  // Cancel the seek, or it could start a second game.
  if (seeking.value) connection.ask({ type: "cancel_seek" });
  expecting = challenges.value.length > 1;
  seeking.set(null);
  playSound("start");
  navigate(gamePath(game));
}

/** Set while this tab must stay on its page. Only a game of that `tournament` is still opened. */
let staying: { tournament: string | null } | null = null;

/** Opens a tournament game, but only once, so that its player can still visit other pages. */
export function goToBoard(game: GameCode, tournament: string): void {
  if (tabStorage.read<GameCode>("board") === game) return;
  tabStorage.write("board", game);
  connection.seats.add(game);
  if (staying && staying.tournament !== tournament)
    showToast("Your tournament game has begun. It is on the home page.");
  else goTo(game);
}

/** While `on`, a game of any tournament but `tournament` shows a toast when it starts, and is not opened. */
export function useStayOnPage(on: boolean, tournament: string | null = null): void {
  useLayoutEffect(() => {
    staying = on ? { tournament } : null;
    return () => {
      staying = null;
    };
  }, [on, tournament]);
}

function onChallenge(message: ChallengeMessage): void {
  const others = challenges.value.filter(({ challenge }) => challenge !== message.challenge);
  challenges.set(message.status === "open" ? [...others, message] : others);
  const mine = message.from.id === connection.session.value.player?.id;
  if (mine && message.status === "declined") showToast(`${message.to.name} declined your challenge.`);
  if (mine && message.status === "expired") showToast(`${message.to.name} did not answer your challenge.`);
  if (mine || message.status !== "open") return;
  announce(`${message.from.name} challenges you.`);
  playSound("notice");
}

/** The server drops a seek on disconnection. Opens its game if it was paired first, or else seeks again. */
function onWelcome(games: GameCode[], isSamePlayer: boolean): void {
  const started = expecting && isSamePlayer && games.find((game) => !knownGames.has(game));
  const wasSeeking = seeking.value && isSamePlayer;
  challenges.set([]);
  seeking.set(null);
  expecting = false;
  if (started && wasSeeking) goTo(started);
  else if (wasSeeking && lastSeek) expectGame(lastSeek);
}

export function followPairings(): void {
  let player: string | undefined;
  connection.listen((message: ServerMessage) => {
    if (message.type === "seeking") seeking.set(message.terms ? message : null);
    else if (message.type === "challenge") onChallenge(message);
    else if (message.type === "game_started" && message.tournament)
      goToBoard(message.game, message.tournament);
    else if (message.type === "game_started" && expecting) goTo(message.game);
    else if (message.type === "welcome") {
      onWelcome(message.games, message.player.id === player);
      player = message.player.id;
    }
  });
}
