// What waits for a player's answer: offers, and the claim against an opponent who has gone.
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { useCountdown } from "../../lib/time";
import type { OfferKind } from "../../net/messages";
import { announce, request } from "../../ui/notices";
import { OFFER_KINDS, OFFER_WORDS, playerName } from "./describe";
import type { Game } from "./game";

const SENT: Record<OfferKind, string> = {
  draw: "You offered a draw.",
  takeback: "You asked for a takeback.",
  rematch: "You offered a rematch.",
};

export function Offers({ game }: { game: Game }): JSX.Element {
  const { room, me } = game;

  function offer(kind: OfferKind): JSX.Element | null {
    const by = room.offers[kind];
    if (!by) return null;
    const answer = (type: "accept" | "decline") => () => request({ type, game: room.game, kind });
    if (by === me) {
      return (
        <div class="prompt" key={kind}>
          <p>{SENT[kind]}</p>
          <button type="button" onClick={answer("decline")}>
            Withdraw
          </button>
        </div>
      );
    }
    return (
      <div class="prompt" key={kind}>
        <p>
          <bdi>{playerName(game, by)}</bdi> {OFFER_WORDS[kind]}.
        </p>
        {me && (
          <div class="buttons">
            <button type="button" class="primary" onClick={answer("accept")}>
              Accept
            </button>
            <button type="button" onClick={answer("decline")}>
              Decline
            </button>
          </div>
        )}
      </div>
    );
  }

  return <>{OFFER_KINDS.map(offer)}</>;
}

export function Claim({ game }: { game: Game }): JSX.Element | null {
  const { room, me } = game;
  const { claim } = room;
  const left = useCountdown(claim?.in_ms ?? 0, game.roomAt, claim !== null);
  const ready = claim?.by === me && left === 0;
  useEffect(() => {
    if (ready) announce("Your opponent is still away. You can claim the win.");
  }, [ready]);
  if (!claim) return null;
  const when = left > 0 ? ` in ${Math.ceil(left / 1000)} s` : "";
  return (
    <div class="prompt">
      <p>
        <bdi>{playerName(game, opponent(claim.by))}</bdi> is away.{" "}
        {claim.by === me ? "You" : colorName(claim.by)} can claim the win{when}.
      </p>
      {ready && (
        <button type="button" class="primary" onClick={() => request({ type: "claim", game: room.game })}>
          Claim the win
        </button>
      )}
    </div>
  );
}

export function FirstMove({ game: { room, roomAt, me } }: { game: Game }): JSX.Element | null {
  const deadline = room.first_move;
  const left = useCountdown(deadline?.in_ms ?? 0, roomAt, deadline !== null);
  if (!deadline) return null;
  return (
    <p class="prompt">
      {deadline.by === me ? "You have" : `${colorName(deadline.by)} has`} {Math.ceil(left / 1000)} s for the
      first move.
    </p>
  );
}
