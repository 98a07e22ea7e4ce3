import type { JSX } from "preact";
import { shownName } from "../../i18n/names";
import { rich, t } from "../../i18n/t";
import { isSecondGuest, secondGuest } from "../../net/identity";
import type { RoomMessage } from "../../net/messages";
import { playAsSecondGuest } from "../../shared/player/second-guest";

/** Offers to switch to this browser's second guest, if they have a seat here and their tab has closed. */
export function SecondSeat({ room: { players } }: { room: RoomMessage }): JSX.Element | null {
  const id = !isSecondGuest() && secondGuest()?.id;
  const seat = [players.black, players.white].find((each) => each?.id === id);
  if (!seat || seat.connected) return null;
  return (
    <div class="prompt">
      <p>{rich("play.second_seat", { name: <bdi>{shownName(seat)}</bdi> })}</p>
      <button type="button" onClick={() => playAsSecondGuest(true)}>
        {t("play.take_seat")}
      </button>
    </div>
  );
}
