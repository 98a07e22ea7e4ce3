import type { JSX } from "preact";
import { t } from "../../i18n/t";
import type { ClubMessage } from "../../net/messages";
import { lazy } from "../../ui/lazy";
import { ComingEvents, PastEvents } from "./events";
import { mayOrganise } from "./known-club";
import { Members } from "./members";
import { Membership } from "./membership";
import { Seasons } from "./seasons";
import type { EventRowSlot } from "./slots";
import { clubInWords } from "./words";

const Organising = lazy(async () => (await import("./organising")).Organising);

interface ClubHomeProps {
  club: ClubMessage;
  /** From the link by which the viewer came. */
  linkKey: string | null;
  /** How many past events are left out. */
  offset: number;
  reload: () => void;
  EventRow: EventRowSlot;
}

export function ClubHome({ club, linkKey, offset, reload, EventRow }: ClubHomeProps): JSX.Element {
  const known = club.page && { club, page: club.page, reload };
  return (
    <div class={known ? "stack club" : "stack sheet"}>
      <section class="card stack" aria-label={t("club.about")}>
        <div>
          <h1>
            <bdi>{club.name}</bdi>
          </h1>
          <p class="muted">{clubInWords(club)}</p>
        </div>
        {known?.page.notice && (
          <p class="club-notice" dir="auto">
            {known.page.notice}
          </p>
        )}
        {!known && <p>{t("club.closed_text")}</p>}
        <Membership club={club} linkKey={linkKey} reload={reload} />
      </section>
      {known && mayOrganise(known) && <Organising known={known} />}
      {known && (
        <div class="club-columns">
          <div class="stack">
            <ComingEvents known={known} EventRow={EventRow} />
            <Seasons known={known} />
          </div>
          <Members known={known} />
          <PastEvents known={known} offset={offset} EventRow={EventRow} />
        </div>
      )}
    </div>
  );
}
