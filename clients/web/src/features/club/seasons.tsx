import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { lazy } from "../../ui/lazy";
import { type KnownClub, mayOrganise } from "./known-club";

const SeasonDialog = lazy(async () => (await import("./season-dialog")).SeasonDialog, "season");

/** The list of a club's seasons. Only organisers see an empty one. */
export function Seasons({ known }: { known: KnownClub }): JSX.Element | null {
  const { club, page, reload } = known;
  const [isAdding, setAdding] = useState(false);
  const pathOf = (season: number): string => `${clubPath(club.club)}/seasons/${season}`;
  if (page.seasons.length === 0 && !mayOrganise(known)) return null;

  function open(season: number): void {
    reload();
    navigate(pathOf(season));
  }

  return (
    <section class="card stack" aria-label={t("club.seasons")}>
      <h2>{t("club.seasons")}</h2>
      {page.seasons.length === 0 && <p class="muted">{t("club.seasons_text")}</p>}
      <ul class="rows">
        {page.seasons.map(({ season, name }) => (
          <li key={season}>
            <p class="who">
              <a href={pathOf(season)}>
                <bdi>{name}</bdi>
              </a>
            </p>
          </li>
        ))}
      </ul>
      {mayOrganise(known) && (
        <button type="button" aria-haspopup="dialog" onClick={() => setAdding(true)}>
          {t("club.new_season")}
        </button>
      )}
      {isAdding && <SeasonDialog known={known} onSaved={open} onClose={() => setAdding(false)} />}
    </section>
  );
}
