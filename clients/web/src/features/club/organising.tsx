import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { clubPath } from "../../lib/paths";
import type { ClubRole, Player } from "../../net/messages";
import { Nameplate } from "../../shared/player/nameplate";
import { organises } from "../../shared/use-club";
import { lazy } from "../../ui/lazy";
import { change, type KnownClub } from "./known-club";
import { askFirst } from "./questions";

const InviteDialog = lazy(async () => (await import("./invite-dialog")).InviteDialog, "share");
const SettingsDialog = lazy(async () => (await import("./settings-dialog")).SettingsDialog);

/** The organisers' tools, and those who wait for their answer. */
export function Organising({ known }: { known: KnownClub }): JSX.Element {
  const { club } = known.club;
  const { applicants = [], barred = [] } = known.page;
  const [dialog, setDialog] = useState<"invite" | "settings" | null>(null);
  const close = (): void => setDialog(null);
  const opener = (which: typeof dialog, label: string): JSX.Element => (
    <button type="button" aria-haspopup="dialog" onClick={() => setDialog(which)}>
      {label}
    </button>
  );
  const setRole = (player: Player, role: ClubRole): Promise<boolean> =>
    change(known, { type: "set_club_role", club, player: player.id, role });

  return (
    <section class="card stack" aria-label={t("club.organising")}>
      <h2>{t("club.organising")}</h2>
      <div class="buttons">
        {organises(known.club) && (
          <a class="button primary" href={`${clubPath(club)}/new`}>
            {t("club.new_event")}
          </a>
        )}
        {opener("invite", t("club.invite"))}
        {opener("settings", t("club.settings"))}
      </div>
      {applicants.length > 0 && <h3>{t("club.requests", { count: applicants.length })}</h3>}
      <ul class="rows">
        {applicants.map((player) => (
          <li key={player.id}>
            <p class="who">
              <Nameplate player={player} />
            </p>
            <div class="buttons">
              <button type="button" class="primary" onClick={() => setRole(player, "member")}>
                {t("button.accept")}
              </button>
              <button type="button" onClick={() => setRole(player, "none")}>
                {t("button.decline")}
              </button>
              <button
                type="button"
                aria-haspopup="dialog"
                onClick={async () => (await askFirst("bar", player)) && setRole(player, "barred")}
              >
                {t("club.bar")}
              </button>
            </div>
          </li>
        ))}
      </ul>
      {barred.length > 0 && (
        <details>
          <summary>{t("club.barred", { count: barred.length })}</summary>
          <ul class="rows">
            {barred.map((player) => (
              <li key={player.id}>
                <p class="who">
                  <Nameplate player={player} />
                </p>
                <button type="button" onClick={() => setRole(player, "none")}>
                  {t("club.lift_bar")}
                </button>
              </li>
            ))}
          </ul>
        </details>
      )}
      {dialog === "invite" && <InviteDialog known={known} onClose={close} />}
      {dialog === "settings" && <SettingsDialog known={known} onClose={close} />}
    </section>
  );
}
