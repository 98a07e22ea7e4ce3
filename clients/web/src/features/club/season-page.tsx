import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatNumber } from "../../i18n/format";
import { rich, sentences, t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useQuery } from "../../net/use-query";
import { confirm } from "../../ui/confirm";
import { lazy } from "../../ui/lazy";
import { Loading } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { change, type KnownClub, mayOrganise } from "./known-club";
import { REFRESH_MS } from "./refresh";
import { SeasonTable } from "./season-table";
import type { EventRowSlot } from "./slots";

const SeasonDialog = lazy(async () => (await import("./season-dialog")).SeasonDialog);

interface SeasonPageProps {
  known: KnownClub;
  season: number;
  EventRow: EventRowSlot;
}

export function SeasonPage({ known, season, EventRow }: SeasonPageProps): JSX.Element {
  const { club } = known.club;
  const [found, reload] = useQuery({ type: "season", club, season }, "season", REFRESH_MS);
  const [isEditing, setEditing] = useState(false);
  if (!found) return <Loading>{t("club.loading")}</Loading>;
  if (found.type === "error") {
    return (
      <div class="card stack">
        <h1>{t("season.cannot_open")}</h1>
        <ProblemNote problem={found} />
      </div>
    );
  }
  const name = <bdi>{found.name}</bdi>;

  async function remove(): Promise<void> {
    const question = {
      title: t("season.delete_question"),
      text: rich("season.delete_text", { name }),
      action: t("season.delete"),
    };
    if ((await confirm(question)) && (await change(known, { type: "delete_season", club, season })))
      navigate(clubPath(club), { replace: true });
  }

  function onSaved(): void {
    reload();
    known.reload();
  }

  return (
    <>
      <section class="card stack" aria-label={t("tournament.standings")}>
        <h1>{name}</h1>
        <SeasonTable season={found} />
        <p class="muted">
          {sentences(
            t("season.points_text", { points: found.points.map(formatNumber).join(", ") }),
            found.best > 0 ? t("season.best_text", { count: found.best }) : t("season.all_text"),
          )}
        </p>
        {mayOrganise(known) && (
          <div class="buttons">
            <button type="button" aria-haspopup="dialog" onClick={() => setEditing(true)}>
              {t("season.edit")}
            </button>
            <button type="button" aria-haspopup="dialog" onClick={remove}>
              {t("season.delete")}
            </button>
          </div>
        )}
      </section>
      <section class="card stack" aria-label={t("season.events")}>
        <h2>{t("season.events")}</h2>
        {found.events.length === 0 && <p class="empty">{t("season.no_events")}</p>}
        <ul class="rows">
          {found.events.map((event) => (
            <EventRow key={event.tournament} event={event} zone={known.page.time_zone} />
          ))}
        </ul>
      </section>
      {isEditing && (
        <SeasonDialog known={known} season={found} onSaved={onSaved} onClose={() => setEditing(false)} />
      )}
    </>
  );
}
