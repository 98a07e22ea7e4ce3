import type { JSX } from "preact";
import { facts, rich, t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { HOUR_MS, MINUTE_MS, useCountdown } from "../../lib/time";
import { momentInWords } from "../../shared/club-time";
import { slowTimeLeft } from "../../shared/words";
import { type Followed, isShutOut } from "./use-tournament";

/** When a tournament starts by itself, if it has yet to. */
export function StartTime({ followed: { state, at, club } }: { followed: Followed }): JSX.Element | null {
  const { starts_in_ms: wait, settings, status } = state;
  const left = useCountdown(wait ?? 0, at, wait !== undefined, true);
  if (status !== "waiting" || settings.starts_at === undefined) return null;
  const time = slowTimeLeft(left < HOUR_MS ? left : left - (left % MINUTE_MS));
  return (
    <p>
      {facts(
        t("when.starts", { date: momentInWords(settings.starts_at, club?.page?.time_zone) }),
        left > 0 && t("when.in", { time }),
      )}
    </p>
  );
}

/** Whose event a tournament is, for whom, and when. */
export function Occasion({ followed }: { followed: Followed }): JSX.Element {
  const { club, state } = followed;
  const { club_only, weekly } = state.settings;
  const more = facts(club_only && t("when.club_only"), weekly && t("when.weekly"));
  const isOn = state.status === "waiting" || state.status === "playing";
  return (
    <div>
      {club && (
        <p>
          {rich("when.of_club", { club: clubPath(club.club), name: <bdi>{club.name}</bdi> })}
          {more && ` · ${more}`}
        </p>
      )}
      <StartTime followed={followed} />
      {club && isOn && isShutOut(followed) && <p>{rich("when.join_first", { club: clubPath(club.club) })}</p>}
    </div>
  );
}
