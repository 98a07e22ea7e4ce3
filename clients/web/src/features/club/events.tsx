import type { JSX } from "preact";
import { formatList } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { rich, t } from "../../i18n/t";
import { setParams } from "../../lib/router";
import type { Series } from "../../net/messages";
import { momentInWords } from "../../shared/club-time";
import { confirm } from "../../ui/confirm";
import { change, type KnownClub, mayOrganise } from "./known-club";
import type { EventRowSlot } from "./slots";

interface EventsProps {
  known: KnownClub;
  EventRow: EventRowSlot;
}

export function ComingEvents({ known, EventRow }: EventsProps): JSX.Element {
  const { club, page } = known;

  async function end({ series, name }: Series): Promise<void> {
    const text = rich("club.end_series_text", { name: <bdi>{name}</bdi> });
    if (await confirm({ title: t("club.end_series_question"), text, action: t("club.end_series") }))
      change(known, { type: "end_series", club: club.club, series });
  }

  return (
    <section class="card stack" aria-label={t("club.coming")}>
      <h2>{t("club.coming")}</h2>
      {page.coming.length === 0 && <p class="empty">{t("club.nothing_coming")}</p>}
      {page.series.map(
        ({ series, name, next_at, called_off_at }) =>
          called_off_at !== undefined && (
            <p key={series} class="note">
              {rich("club.called_off", {
                name: <bdi>{name}</bdi>,
                date: momentInWords(called_off_at, page.time_zone),
                next: momentInWords(next_at, page.time_zone),
              })}
            </p>
          ),
      )}
      <ul class="rows">
        {page.coming.map((event) => (
          <EventRow key={event.tournament} event={event} zone={page.time_zone} />
        ))}
      </ul>
      {mayOrganise(known) && page.series.length > 0 && (
        <>
          <h3>{t("club.series")}</h3>
          <ul class="rows">
            {page.series.map((series) => (
              <li key={series.series}>
                <p class="who">
                  <bdi>{series.name}</bdi>
                  <small>{t("club.next_at", { date: momentInWords(series.next_at, page.time_zone) })}</small>
                </p>
                <button type="button" aria-haspopup="dialog" onClick={() => end(series)}>
                  {t("club.end_series")}
                </button>
              </li>
            ))}
          </ul>
        </>
      )}
    </section>
  );
}

/** `offset` says how many newer ones are left out. */
export function PastEvents({
  known: { page },
  offset,
  EventRow,
}: EventsProps & { offset: number }): JSX.Element {
  return (
    <section class="card stack" aria-label={t("club.past")}>
      <h2>{t("club.past")}</h2>
      {page.past.length === 0 && offset === 0 && <p class="empty">{t("club.nothing_past")}</p>}
      <ul class="rows">
        {page.past.map(({ event, winners }) => (
          <EventRow key={event.tournament} event={event} zone={page.time_zone}>
            {winners.length > 0 && (
              <span class="standing">
                {rich("club.won_by", { names: <bdi>{formatList(winners.map(shownName))}</bdi> })}
              </span>
            )}
          </EventRow>
        ))}
      </ul>
      {(offset > 0 || page.has_older) && (
        <div class="buttons">
          <button type="button" disabled={offset === 0} onClick={() => setParams({ past: null })}>
            {t("club.newest")}
          </button>
          <button
            type="button"
            disabled={!page.has_older}
            onClick={() => setParams({ past: offset + page.past.length })}
          >
            {t("tournament.older")}
          </button>
        </div>
      )}
    </section>
  );
}
