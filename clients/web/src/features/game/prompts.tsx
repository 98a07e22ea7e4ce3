// The one line beside whose turn it is, with the buttons that answer it.
import type { ComponentChildren, JSX } from "preact";
import { useEffect } from "preact/hooks";
import { opponent } from "../../board/rules";
import { colorName, passInWords } from "../../board/words";
import { useCountdown } from "../../lib/time";
import type { Color, OfferKind, Square } from "../../net/messages";
import { type Game, OFFER_KINDS, playerName } from "../../shared/game";
import { OFFER_WORDS } from "../../shared/words";
import { announce, request } from "../../ui/notices";
import { abortInWords } from "./describe";
import type { Intent } from "./move-input";

export interface Prompt {
  text: ComponentChildren;
  buttons?: JSX.Element | false;
  look?: "asks" | "warns";
}

const SENT: Record<OfferKind, string> = {
  draw: "You offered a draw.",
  takeback: "You asked for a takeback.",
  rematch: "You offered a rematch.",
};

function offerBy(game: Game, by: Color): Prompt | null {
  const { room, me } = game;
  const kind = OFFER_KINDS.find((each) => room.offers[each] === by);
  if (!kind) return null;
  // With a key of its own, the button of one offer does not become that of the next while it has the focus.
  const answer = (type: "accept" | "decline", label: string): JSX.Element => (
    <button
      key={label + kind}
      type="button"
      class={type === "accept" ? "primary" : undefined}
      onClick={() => request({ type, game: room.game, kind })}
    >
      {label}
    </button>
  );
  if (by === me) return { text: SENT[kind], buttons: answer("decline", "Withdraw") };
  return {
    look: "asks",
    text: (
      <>
        <bdi>{playerName(game, by)}</bdi> {OFFER_WORDS[kind]}.
      </>
    ),
    buttons: me !== null && (
      <>
        {answer("accept", "Accept")}
        {answer("decline", "Decline")}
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
    if (ready) announce("Your opponent is still away. You can claim the win.");
  }, [ready]);

  if (!claim) return null;
  const when = left > 0 ? ` in ${Math.ceil(left / 1000)} s` : "";
  return {
    text: (
      <>
        <bdi>{playerName(game, opponent(claim.by))}</bdi> is away.{" "}
        {!ready && `${claim.by === me ? "You" : colorName(claim.by)} can claim the win${when}.`}
      </>
    ),
    buttons: ready && (
      <button type="button" class="primary" onClick={() => request({ type: "claim", game: room.game })}>
        Claim the win
      </button>
    ),
  };
}

function useFirstMove({ room, roomAt, me }: Game): string | null {
  const deadline = room.first_move;
  const left = useCountdown(deadline?.in_ms ?? 0, roomAt, deadline !== null);
  return (
    deadline &&
    `${deadline.by === me ? "You have" : `${colorName(deadline.by)} has`} ${Math.ceil(left / 1000)} s for the first move.`
  );
}

function remark(game: Game, pending: Square | null, intent: Intent | null): string | null {
  const { state, room, me } = game;
  if (state.status === "aborted") return abortInWords(game);
  if (state.result) return null;
  if (room.paused === "storage") return "Paused: the server cannot save moves just now.";
  if (room.paused) return "The server restarted. Clocks wait for the player on turn.";
  if (pending) return `Sending ${pending}…`;
  if (intent?.kind === "chosen") return `Tap ${intent.square} again to play it.`;
  if (intent) return `Premove: ${intent.square}. Tap it to cancel.`;
  if (state.ply > 0 && state.ply === room.settings.opening_plies) return "The opening was drawn by lot.";
  if (state.clock && !state.clock.running) return "Clocks start once both have moved.";
  return me ? null : "You are watching.";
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
  if (asked) return asked;
  if (backToNow) {
    const buttons = (
      <button type="button" class="primary" aria-label="Back to the current position" onClick={backToNow}>
        Back
      </button>
    );
    return { text: firstMove ?? "This is an earlier position.", buttons };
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
