import type { JSX } from "preact";
import { isSecondGuest, secondGuest } from "../../net/identity";
import type { RoomMessage } from "../../net/messages";
import { playAsSecondGuest } from "../../shared/player/switching";

/** Offers to switch to this browser's second guest, if they have a seat here and their tab has closed. */
export function SecondSeat({ room: { players } }: { room: RoomMessage }): JSX.Element | null {
  const id = !isSecondGuest() && secondGuest()?.id;
  const seat = [players.black, players.white].find((each) => each?.id === id);
  if (!seat || seat.connected) return null;
  return (
    <div class="prompt">
      <p>
        You played here as <bdi>{seat.name}</bdi>, in another tab.
      </p>
      <button type="button" onClick={() => playAsSecondGuest(true)}>
        Take that seat
      </button>
    </div>
  );
}
