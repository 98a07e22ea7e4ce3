import type { JSX } from "preact";
import { formatMoment } from "../../i18n/format";
import { rich } from "../../i18n/t";
import { type Game, playerName } from "../../shared/game";

/** Who is on vacation, and until when. */
export const Vacations = ({ game }: { game: Game }): JSX.Element => (
  <>
    {(["white", "black"] as const).map((color) => {
      const until = game.room.players[color]?.vacation_until;
      if (!until) return null;
      const date = formatMoment(until);
      return (
        <p key={color} class="note">
          {color === game.me
            ? rich("play.your_vacation", { date, account: "/account" })
            : rich("play.their_vacation", { date, name: <bdi>{playerName(game, color)}</bdi> })}
        </p>
      );
    })}
  </>
);
