import type { ComponentChildren, JSX } from "preact";
import { formatDate } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import type { TournamentSummary } from "../../net/messages";
import { momentInWords } from "../../shared/club-time";
import { settingsInWords, stageInWords } from "./words";

interface EventRowProps {
  event: TournamentSummary;
  /** The time zone of its club. */
  zone?: string;
  children?: ComponentChildren;
}

/** A tournament in a list. */
export function EventRow({ event, zone, children }: EventRowProps): JSX.Element {
  const { starts_at, weekly, club_only } = event.settings;
  const isAhead = event.status === "waiting" && starts_at !== undefined;
  return (
    <li>
      <p class="who">
        <a href={tournamentPath(event.tournament)}>
          <bdi>{event.name}</bdi>
        </a>
        <small>{facts(settingsInWords(event.settings), club_only && t("when.club_only"))}</small>
        {children}
      </p>
      <small>
        {facts(
          isAhead ? momentInWords(starts_at, zone) : stageInWords(event),
          isAhead && weekly && t("when.weekly"),
          t("tournament.player_count", { count: event.entrant_count }),
          !isAhead && formatDate(starts_at ?? event.created_at),
        )}
      </small>
    </li>
  );
}
