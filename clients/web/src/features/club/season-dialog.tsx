import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatDate } from "../../i18n/format";
import { t } from "../../i18n/t";
import { halfWidth } from "../../lib/text";
import { connection } from "../../net/connection";
import type { SeasonMessage } from "../../net/messages";
import { changedIn } from "../../shared/changed";
import { CheckList } from "../../ui/check-list";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";
import { useSubmission } from "../../ui/submission";
import type { KnownClub } from "./known-club";
import { useClubEvents } from "./use-club-events";

const USUAL = { name: "", points: [200, 140, 90, 60, 40, 30, 20, 15, 10, 5], best: 4, events: [] };
const MOST_EVENTS = 60;
const MOST_PLACES = 50;
const MOST_POINTS = 10_000;

/** Null unless all that is typed is a table of points. */
function pointsIn(typed: string): number[] | null {
  const cells = halfWidth(typed)
    .split(/[\s,;、]+/)
    .filter(Boolean);
  const points = cells.map((cell) => (/^\d+$/.test(cell) ? Number(cell) : Number.NaN));
  const descends = points.every((each, index) => each <= (points[index - 1] ?? MOST_POINTS));
  return descends && points.length > 0 && points.length <= MOST_PLACES ? points : null;
}

interface SeasonDialogProps {
  known: KnownClub;
  /** Left out for a new one. */
  season?: SeasonMessage;
  onSaved: (season: number) => void;
  onClose: () => void;
}

export function SeasonDialog({ known, season, onSaved, onClose }: SeasonDialogProps): JSX.Element {
  const [before] = useState(season ?? USUAL);
  const opened = { name: before.name, points: before.points.join(", "), best: `${before.best}` };
  const had = before.events.map(({ tournament }) => tournament);
  const [form, setForm] = useState(opened);
  const [chosen, setChosen] = useState(had);
  const [events, showOlder] = useClubEvents(known, before.events);

  const { onSubmit, problem } = useSubmission(async () => {
    const points = pointsIn(form.points);
    if (!points) return { words: () => t("season.bad_points", { places: MOST_PLACES, most: MOST_POINTS }) };
    const changed = season ? changedIn(opened, form) : form;
    const reply = await connection.query(
      {
        type: "set_season",
        club: known.club.club,
        season: season?.season,
        name: changed.name?.trim(),
        points: changed.points ? points : null,
        best: changed.best ? Number(changed.best) : null,
        add: chosen.filter((code) => !had.includes(code)),
        drop: had.filter((code) => !chosen.includes(code)),
      },
      "season",
    );
    if (reply.type === "error") return reply;
    onClose();
    onSaved(reply.season);
    return null;
  });

  return (
    <Dialog title={t(season ? "season.edit" : "club.new_season")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <TextField
          label={t("field.name")}
          value={form.name}
          onChange={(name) => setForm({ ...form, name })}
        />
        <TextField
          label={t("season.points")}
          value={form.points}
          onChange={(points) => setForm({ ...form, points })}
        />
        <NumberField
          label={t("season.best")}
          range={[0, MOST_EVENTS]}
          value={form.best}
          onChange={(best) => setForm({ ...form, best })}
        />
        {events.length > 0 && (
          <CheckList
            legend={t("season.events")}
            items={events.map(({ tournament, name, settings, created_at }) => [
              tournament,
              <>
                <bdi>{name}</bdi> <small>{formatDate(settings.starts_at ?? created_at)}</small>
              </>,
            ])}
            chosen={chosen}
            onChange={setChosen}
          />
        )}
        {showOlder && (
          <button type="button" onClick={showOlder}>
            {t("button.more")}
          </button>
        )}
        <small>{t("season.later_events")}</small>
        {problem}
        <button type="submit" class="primary">
          {t("club.save")}
        </button>
      </form>
    </Dialog>
  );
}
