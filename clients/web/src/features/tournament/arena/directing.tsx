import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../../i18n/names";
import { t } from "../../../i18n/t";
import type { DirectTournamentRequest, TournamentMessage } from "../../../net/messages";
import { organises } from "../../../shared/use-club";
import { confirm } from "../../../ui/confirm";
import { Switch } from "../../../ui/fields";
import { request } from "../../../ui/notices";
import { MemberDialog, SettingsDialog, StaffDialog } from "../director-dialogs";
import type { Followed } from "../use-tournament";

function Disqualified({ state: { arena, tournament } }: { state: TournamentMessage }): JSX.Element | null {
  if (!arena?.disqualified.length) return null;
  return (
    <details>
      <summary>{t("arena.disqualified", { count: arena.disqualified.length })}</summary>
      <div class="buttons">
        {arena.disqualified.map((player) => {
          const entrants = [{ name: player.member ? `@${player.name}` : player.name }];
          return (
            <button
              type="button"
              key={player.id}
              onClick={() => request({ type: "add_entrants", tournament, entrants, reinstate: true })}
            >
              {t("tournament.reinstate", { name: shownName(player) })}
            </button>
          );
        })}
      </div>
    </details>
  );
}

/** The league can only be paused. */
export function ArenaDirecting({ followed }: { followed: Followed }): JSX.Element {
  const { state, club } = followed;
  const { tournament, status, paused } = state;
  const [dialog, setDialog] = useState<"members" | "settings" | "staff" | null>(null);
  const close = (): void => setDialog(null);
  const opener = (which: typeof dialog, label: string): JSX.Element => (
    <button type="button" aria-haspopup="dialog" onClick={() => setDialog(which)}>
      {label}
    </button>
  );
  const direct = (action: DirectTournamentRequest["action"]): Promise<boolean> =>
    request({ type: "direct_tournament", tournament, action });
  const isWaiting = status === "waiting";
  const isOn = isWaiting || status === "playing";
  const isArena = state.settings.system === "arena";
  const ending = t(isWaiting ? "director.call_off" : "director.finish");

  async function finish(): Promise<void> {
    const text = t(isWaiting ? "arena.call_off_text" : "arena.finish_text");
    const title = t(isWaiting ? "arena.call_off_question" : "director.finish_question");
    if (await confirm({ title, text, action: ending })) direct("finish");
  }

  async function start(): Promise<void> {
    const question = {
      title: t("arena.start_question"),
      text: t("arena.start_text"),
      action: t("director.start"),
    };
    if (!state.settings.starts_at || (await confirm(question))) direct("start");
  }

  return (
    <section class="card stack" aria-label={t("director.heading")}>
      <h2>{t("director.heading")}</h2>
      <div class="buttons">
        {isWaiting && (
          <button type="button" class={state.settings.starts_at ? undefined : "primary"} onClick={start}>
            {t("director.start")}
          </button>
        )}
        {status === "playing" && (
          <button
            type="button"
            class={paused ? "primary" : undefined}
            onClick={() => direct(paused ? "resume" : "pause")}
          >
            {t(paused ? "arena.resume_pairing" : "arena.pause_pairing")}
          </button>
        )}
        {isOn && organises(club) && opener("members", t("director.enter_members"))}
        {isArena && opener("settings", t("director.settings"))}
        {isArena && opener("staff", t("director.staff"))}
        {isArena && isOn && (
          <button type="button" aria-haspopup="dialog" onClick={finish}>
            {ending}
          </button>
        )}
      </div>
      {isArena && isOn && (
        <Switch
          label={t("director.entries")}
          detail={t("arena.entries_detail")}
          on={state.entries_open}
          onChange={(on) => direct(on ? "open_entries" : "close_entries")}
        />
      )}
      {state.entrant_count > 0 && <small>{t("arena.how_to_disqualify")}</small>}
      <Disqualified state={state} />
      {dialog === "members" && <MemberDialog state={state} onClose={close} />}
      {dialog === "settings" && <SettingsDialog followed={followed} onClose={close} />}
      {dialog === "staff" && <StaffDialog state={state} onClose={close} />}
    </section>
  );
}
