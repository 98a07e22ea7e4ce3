// This tab's seek and challenges, and what happens when one of the player's games starts or needs them.

import { shownName } from "../i18n/names";
import { t } from "../i18n/t";
import { onReturn } from "../lib/lifecycle";
import { gamePath } from "../lib/paths";
import { navigate } from "../lib/router";
import { tabStorage } from "../lib/storage";
import { Store } from "../lib/store";
import { DAY_MS, MINUTE_MS, msSince } from "../lib/time";
import { connection, type Refusal } from "../net/connection";
import type {
  ChallengeId,
  ChallengeMessage,
  ClientMessage,
  GameCode,
  SeekingMessage,
  SeekRequest,
  ServerMessage,
  WelcomeMessage,
} from "../net/messages";
import { announce, showToast } from "../ui/notices";
import { pageKind } from "../ui/page";
import { playSound } from "../ui/sound";
import { ignoreAnyTap } from "../ui/tap-shield";
import { gameOnScreen, ownGames } from "./followed-games";
import { endingInBrief, type Game, hasMoved, offerTo, opponentName } from "./game";
import { keepRefusal } from "./refused-challenges";
import { isSlow } from "./slow";
import { tellOfSlowStart, wasAgreedHere } from "./slow-starts";

export const seeking = new Store<SeekingMessage | null>(null);
export const challenges = new Store<(ChallengeMessage & { endsAt: number })[]>([]);
/** The slow challenges that came in the last minute. All others wait on the home page, and cover nothing. */
export const newChallenges = new Store<ChallengeId[]>([]);

/** In an arena, or with two games a pairing, the next game starts as the last one ends. Its result stays this long. */
const READING_MS = 3000;
const SLOW_CHALLENGE_MS = 14 * DAY_MS;
/** Open challenges are sent again on each connection. */
const heardOf = new Set<ChallengeId>();

/** What this tab has asked for, which makes it the one to go to the game. It outlasts a reload. */
interface Asked {
  player?: string;
  /** The games that the player had then. */
  known: GameCode[];
  /** Kept while it stands, since the server drops a seek with its connection. */
  seek?: SeekRequest;
  /** The player has accepted a challenge, and so wants its game at once. */
  accepts?: boolean;
}

const asked = (): Asked | null => tabStorage.read<Asked>("asked");
export const isMine = ({ from }: ChallengeMessage): boolean =>
  from.id === connection.session.value.player?.id;

/** Sends a request that leads to a game. */
export async function expectGame(message: ClientMessage): Promise<Refusal | null> {
  const before = asked();
  const seek = message.type === "seek" ? message : before?.seek;
  const now = { player: connection.session.value.player?.id, known: [...connection.seats], seek };
  const accepts = message.type === "accept_challenge";
  tabStorage.write("asked", { ...now, accepts });
  const refusal = await connection.attempt(message);
  // A seek that replaces another first ends that one.
  if (refusal || (seeking.value && asked())) tabStorage.write("asked", refusal ? before : now);
  return refusal;
}

function goTo(code: GameCode): void {
  ignoreAnyTap();
  navigate(gamePath(code));
}

/** Goes to a game that has started, unless that would leave one under way, or take the wall down. */
function open(code: GameCode, tournament: string | null = null): boolean {
  const shown = ownGames.value.find(({ room }) => room.game === gameOnScreen.value);
  // A new game of the same tournament replaces the one on screen.
  const isPlaying =
    shown?.state.status === "playing" && (!tournament || shown.room.settings.tournament !== tournament);
  // Nobody has asked for a round just now, and on a review's board a tap means something else.
  const isStudying = tournament !== null && pageKind.value === "game" && !gameOnScreen.value;
  if (isPlaying || isStudying || pageKind.value === "wall") return false;
  const unread = tournament && shown?.state.result ? READING_MS - msSince(shown.stateAt) : 0;
  if (unread > 0) setTimeout(() => code === gameOnScreen.value || open(code, tournament), unread);
  else goTo(code);
  return true;
}

function onStart(game: Game, wasWaiting: boolean): void {
  const { game: code, settings } = game.room;
  if (isSlow(settings)) {
    if (wasAgreedHere(game)) goTo(code);
    else if (code !== gameOnScreen.value) tellOfSlowStart(game, wasWaiting);
    return;
  }
  const wasAskedFor = !wasWaiting && asked()?.known.includes(code) === false;
  const wasAccepted = wasAskedFor && asked()?.accepts;
  if (wasAskedFor) tabStorage.write("asked", null);
  // A board is opened once, so that its player can still visit other pages.
  const isNewBoard = settings.tournament !== null && tabStorage.read<GameCode>("board") !== code;
  if (isNewBoard) tabStorage.write("board", code);
  if (code === gameOnScreen.value || !(wasWaiting || wasAskedFor || isNewBoard)) return;
  playSound("start");
  if (wasWaiting) showToast(t("news.joined", { name: opponentName(game) }));
  else if (wasAccepted) goTo(code);
  else if (!open(code, settings.tournament)) showToast(t("news.begun", { name: opponentName(game) }));
}

function onOwnGame(game: Game, before: Game | undefined): void {
  const { room, state, me } = game;
  if (!me) return;
  if (state.status === "playing" && before?.state.status !== "playing") {
    if (before || !hasMoved(game, me)) onStart(game, before !== undefined);
  } else if (before && room.rematch && !before.room.rematch) {
    const wasAcceptedHere = room.game === gameOnScreen.value && before.room.offers.rematch !== me;
    if (wasAcceptedHere || !isSlow(room.settings)) open(room.rematch);
  } else if (before && room.game !== gameOnScreen.value) {
    const name = opponentName(game);
    const offered = offerTo(game);
    if (offered && offered !== offerTo(before)) showToast(t(`offer.made.${offered}`, { name }));
    // A slow game has no card to show it.
    else if (state.turn === me && before.state.turn !== me)
      (isSlow(room.settings) ? showToast : announce)(t("news.your_turn", { name }));
    else if (!state.turn && before.state.turn)
      showToast(t("news.ended", { result: endingInBrief(game), name }));
    else return;
    playSound("notice");
  }
}

export function challengeNews(message: ChallengeMessage): string | null {
  const { from, to, status } = message;
  const mine = isMine(message);
  const name = shownName(mine ? to : from);
  if (status === "withdrawn" || status === "expired")
    return t(`news.${mine ? "own_" : ""}challenge_${status}`, { name });
  if (mine) return status === "declined" ? t("news.own_challenge_declined", { name }) : null;
  return status === "open" ? t("news.challenge", { name }) : null;
}

/** Returns whether it is news. */
function onSlowChallenge(message: ChallengeMessage): boolean {
  const { challenge, status, expires_in_ms: left = SLOW_CHALLENGE_MS } = message;
  if (isMine(message) && (status === "declined" || status === "expired")) keepRefusal(challenge, message);
  if (status !== "open") return true;
  if (isMine(message) || heardOf.has(challenge) || left < SLOW_CHALLENGE_MS - MINUTE_MS) return false;
  heardOf.add(challenge);
  newChallenges.set([...newChallenges.value, challenge]);
  setTimeout(() => putOffChallenge(challenge), MINUTE_MS);
  return true;
}

export const putOffChallenge = (id: ChallengeId): void =>
  newChallenges.set(newChallenges.value.filter((each) => each !== id));

/** The server keeps the answers that slow challenges got while the player was not looking. */
function askForMissedAnswers(): void {
  if (connection.online && !document.hidden) connection.ask({ type: "list_challenges" });
}

function onChallenge(message: ChallengeMessage): void {
  const others = challenges.value.filter(({ challenge }) => challenge !== message.challenge);
  // Asking for the missed answers brings the open challenges again.
  if (message.status === "open" && others.length < challenges.value.length) return;
  const endsAt = Date.now() + (message.expires_in_ms ?? SLOW_CHALLENGE_MS);
  challenges.set(message.status === "open" ? [...others, { ...message, endsAt }] : others);
  const slow = isSlow(message.terms);
  if (slow && !onSlowChallenge(message)) return;
  const news = challengeNews(message);
  // Away from a board, an open challenge has a card.
  if (news) (message.status === "open" && !pageKind.value && !slow ? announce : showToast)(news);
  if (message.status === "open" && !isMine(message)) playSound("notice");
}

function onSeeking(message: SeekingMessage): void {
  seeking.set(message.terms ? message : null);
  const before = asked();
  if (!message.terms && before) tabStorage.write("asked", { ...before, seek: undefined });
}

async function onWelcome({ player, games }: WelcomeMessage): Promise<void> {
  const isOwnLive = (message: ChallengeMessage): boolean => isMine(message) && !isSlow(message.terms);
  const own = challenges.value.filter(isOwnLive);
  challenges.set([]);
  seeking.set(null);
  askForMissedAnswers();
  if (asked()?.player !== player.id) tabStorage.write("asked", null);
  const before = asked();
  if (before && games.some((game) => !before.known.includes(game)))
    tabStorage.write("asked", { ...before, seek: undefined });
  else if (before?.seek) expectGame(before.seek);
  else if (own.length > 0) {
    // Those that are still open follow the welcome.
    await connection.ask({ type: "ping" });
    if (!challenges.value.some(isOwnLive)) showToast(t("news.own_challenge_lost"));
  }
}

function onMessage(message: ServerMessage): void {
  if (message.type === "seeking") onSeeking(message);
  else if (message.type === "challenge") onChallenge(message);
  else if (message.type === "welcome") onWelcome(message);
  else if (message.type === "game_started" && message.slow) {
    // It is not the game that a seek or a live challenge is waiting for.
    const before = asked();
    if (before) tabStorage.write("asked", { ...before, known: [...before.known, message.game] });
  } else if (message.type === "offer_ended") {
    const game = ownGames.value.find(({ room }) => room.game === message.game);
    if (!game) return;
    const { kind, how } = message;
    showToast(
      message.by === game.me
        ? t(`offer.own.${kind}.${how}`)
        : t(`offer.their.${kind}.${how}`, { name: opponentName(game) }),
    );
  }
}

export function followPairings(): void {
  connection.listen(onMessage);
  onReturn(askForMissedAnswers);
  ownGames.subscribe((now, before) => {
    for (const game of now) {
      const earlier = before.find(({ room }) => room.game === game.room.game);
      if (game !== earlier) onOwnGame(game, earlier);
    }
  });
}
