// The one line beside whose turn it is, with the buttons that answer it.

import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { opponent } from "../../board/rules";
import { colorName, passInWords } from "../../board/words";
import { formatMoment } from "../../i18n/format";
import { gap, rich, sentences, t } from "../../i18n/t";
import { useCountdown } from "../../lib/time";
import type { Color, Square } from "../../net/messages";
import { type Game, OFFER_KINDS, playerName } from "../../shared/game";
import { isSlow } from "../../shared/slow";
import { confirm } from "../../ui/confirm";
import { announce, request } from "../../ui/notices";
import { abortInWords } from "./describe";
import type { Intent } from "./move-input";

export interface Prompt {
  text: ComponentChildren;
  buttons?: JSX.Element | false;
  look?: "asks" | "warns";
  /** The buttons need no answer, so the player may as well go on to another game. */
  canWait?: boolean;
}

function offerBy(game: Game, by: Color): Prompt | null {
  const { room, me } = game;
  const kind = OFFER_KINDS.find((each) => room.offers[each] === by);
  if (!kind) return null;
  async function send(type: "accept" | "decline"): Promise<void> {
    // In a slow game the offer stands where the player is used to finding the button that plays their move.
    const asks = type === "accept" && kind === "draw" && isSlow(room.settings);
    const question = { title: t("play.draw_question"), text: t("play.draw_text"), action: t("offer.accept") };
    if (kind && (!asks || (await confirm(question)))) request({ type, game: room.game, kind });
  }
  // With a key of its own, the button of one offer does not become that of the next while it has the focus.
  const answer = (type: "accept" | "decline", label: string): JSX.Element => (
    <button
      key={label + kind}
      type="button"
      class={type === "accept" ? "primary" : undefined}
      onClick={() => send(type)}
    >
      {label}
    </button>
  );
  if (by === me)
    return { text: t(`offer.sent.${kind}`), buttons: answer("decline", t("button.withdraw")), canWait: true };
  return {
    look: "asks",
    text: rich(`offer.made.${kind}`, { name: <bdi>{playerName(game, by)}</bdi> }),
    buttons: me !== null && (
      <>
        {answer("accept", t("offer.accept"))}
        {answer("decline", t("offer.decline"))}
      </>
    ),
  };
}

function useClaim(game: Game): Prompt | null {
  const { room, me } = game;
  const { claim } = room;
  const left = useCountdown(claim?.in_ms ?? 0, game.roomAt, claim !== null);
  const ready = claim?.by === me && left === 0;
  useEffect(() => {
    if (ready) announce(t("play.claim_now"));
  }, [ready]);

  if (!claim) return null;
  const values = { color: colorName(claim.by), seconds: Math.ceil(left / 1000) };
  return {
    text: (
      <>
        {rich("play.is_away", { name: <bdi>{playerName(game, opponent(claim.by))}</bdi> })}
        {gap()}
        {!ready &&
          t(claim.by === me ? "play.you_claim_in" : left > 0 ? "play.claims_in" : "play.can_claim", values)}
      </>
    ),
    buttons: ready && (
      <button type="button" class="primary" onClick={() => request({ type: "claim", game: room.game })}>
        {t("play.claim")}
      </button>
    ),
  };
}

function useFirstMove({ room, roomAt, me }: Game): string | null {
  const deadline = room.first_move;
  const left = useCountdown(deadline?.in_ms ?? 0, roomAt, deadline !== null);
  if (!deadline) return null;
  const values = { color: colorName(deadline.by), seconds: Math.ceil(left / 1000) };
  return t(deadline.by === me ? "play.your_first_move" : "play.first_move_of", values);
}

function remark(game: Game, pending: Square | null, intent: Intent | null): string | null {
  const { state, room, me } = game;
  if (state.status === "aborted") return abortInWords(game);
  if (state.result) return null;
  if (room.paused === "storage") return t("play.paused_storage");
  if (room.paused === "restart") return t("play.paused_restart");
  if (pending) return t("play.sending", { square: pending });
  if (intent?.kind === "chosen") return t("play.tap_again", { square: intent.square });
  if (intent) return t("play.premove", { square: intent.square });
  const deadline = isSlow(room.settings) && state.clock?.deadline;
  if (deadline && state.turn) {
    const values = { date: formatMoment(deadline), color: colorName(state.turn) };
    if (room.paused)
      return t(state.turn === me ? "play.you_move_by_vacation" : "play.moves_by_vacation", values);
    return t(state.turn === me ? "play.you_move_by" : "play.moves_by", values);
  }
  if (state.ply > 0 && state.ply === room.settings.opening_plies) return t("play.opening_drawn");
  if (state.clock && !state.clock.running && !room.paused) return t("play.clocks_wait");
  return me ? null : t("play.watching");
}

/** The most urgent thing to say. One at a time keeps its place the same size, so nothing else on the page moves. */
export function usePrompt(
  game: Game,
  pending: Square | null,
  intent: Intent | null,
  backToNow: (() => void) | null,
): Prompt {
  const { state, me } = game;
  const claim = useClaim(game);
  const firstMove = useFirstMove(game);
  const asked = offerBy(game, opponent(me ?? "white"));
  const own = offerBy(game, me ?? "white");
  if (claim?.buttons) return claim;
  if (isSlow(game.room.settings) && (pending || intent) && !backToNow)
    return { text: sentences(remark(game, pending, intent), asked && !pending && t("play.move_declines")) };
  if (asked) return asked;
  if (backToNow) {
    const buttons = (
      <button type="button" class="primary" aria-label={t("play.back_to_now")} onClick={backToNow}>
        {t("play.back")}
      </button>
    );
    return { text: firstMove ?? t("play.earlier"), buttons };
  }
  if (state.passed && !pending && !intent && !own)
    return { text: passInWords(state.passed, me), look: "warns" };
  return (
    own ??
    (game.room.paused ? null : claim) ?? {
      text: (!pending && !intent && firstMove) || remark(game, pending, intent),
    }
  );
}
