import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { sentences, t } from "../../i18n/t";
import { navigate } from "../../lib/router";
import type { DirectTournamentRequest } from "../../net/messages";
import { organises } from "../../shared/use-club";
import { confirm } from "../../ui/confirm";
import { Switch } from "../../ui/fields";
import { lazy } from "../../ui/lazy";
import { request } from "../../ui/notices";
import { MemberDialog, SettingsDialog, StaffDialog } from "./director-dialogs";
import type { Followed } from "./use-tournament";

const AddDialog = lazy(async () => (await import("./add-dialog")).AddDialog, "roster", "encoding");
const FindDialog = lazy(async () => (await import("./find-dialog")).FindDialog, "entrant", "encoding");

export function Directing({ followed }: { followed: Followed }): JSX.Element {
  const { state, club } = followed;
  const { tournament, status, paused, rounds_without_repeats: most } = state;
  const [dialog, setDialog] = useState<"members" | "add" | "find" | "settings" | "staff" | null>(null);
  const close = (): void => setDialog(null);
  const opener = (which: typeof dialog, label: string): JSX.Element => (
    <button type="button" aria-haspopup="dialog" onClick={() => setDialog(which)}>
      {label}
    </button>
  );
  const [typed, setTyped] = useState("");
  const direct = (action: DirectTournamentRequest["action"]): Promise<boolean> =>
    request({ type: "direct_tournament", tournament, action });
  // Nothing is left to pair.
  const isOver = status === "finished" || status === "aborted";
  const isAllPaired = isOver || (state.settings.all_at_once && status !== "waiting");
  const takesPlayers = !isAllPaired && state.round <= state.settings.rounds;
  const missing =
    status === "waiting" && state.settings.check_in
      ? state.standings.filter((each) => !each.checked_in).length
      : 0;
  const canUndo =
    status === "playing" &&
    !isAllPaired &&
    (state.round === 0 ? state.drafting : state.pairings.boards.some(({ score }) => !score));
  const ending = status === "waiting" ? t("director.call_off") : t("director.finish");

  async function finish(): Promise<void> {
    const { terms, over_the_board } = state.settings;
    const games = t(terms.rated ? "director.finish_rated" : "director.finish_unrated");
    const text = sentences(t("director.finish_text"), !over_the_board && games);
    if (await confirm({ title: t("director.finish_question"), text, action: ending })) direct("finish");
  }

  async function remove(): Promise<void> {
    const action = t("director.delete");
    if (
      (await confirm({ title: action, text: t("director.delete_text"), action })) &&
      (await direct("delete"))
    )
      navigate("/tournaments", { replace: true });
  }

  async function checkInAll(): Promise<void> {
    for (const { player, checked_in } of state.standings) {
      if (
        !checked_in &&
        !(await request({ type: "edit_entrant", tournament, player: player.id, checked_in: true }))
      )
        return;
    }
  }

  async function undo(): Promise<void> {
    const { round } = state;
    const text = t(round ? "director.undo_round_text" : "director.undo_start_text");
    const action = t(round ? "director.undo_round" : "director.undo_start");
    // Where it will be refused, that says why.
    const hasResults = state.pairings.boards.some(
      ({ score, moves, forfeit }) => (score && !forfeit) || moves,
    );
    if (hasResults || (await confirm({ title: action, text, action })))
      request({ type: "direct_tournament", tournament, action: "undo_round", round });
  }
  return (
    <section class="card stack" aria-label={t("director.heading")}>
      <h2>{t("director.heading")}</h2>
      {most !== null && (
        <div class="note stack">
          <p>
            {t("director.repeats", {
              players: state.entrant_count - missing,
              round: most,
              rounds: state.settings.rounds,
            })}
          </p>
          <button
            type="button"
            class="primary"
            onClick={() => request({ type: "direct_tournament", tournament, action: "start", rounds: most })}
          >
            {t("director.start_with", { count: most })}
          </button>
        </div>
      )}
      {missing > 0 && (
        <div class="note stack">
          <p>{t("director.not_checked_in", { count: missing })}</p>
          <button type="button" onClick={checkInAll}>
            {t("director.check_in_all")}
          </button>
        </div>
      )}
      <div class="buttons">
        {status === "waiting" ? (
          <button
            type="button"
            class={most === null ? "primary" : undefined}
            disabled={state.entrant_count < 2}
            onClick={() => direct("start")}
          >
            {t("director.start")}
          </button>
        ) : (
          !isAllPaired &&
          (paused || !state.settings.drafts) && (
            <button
              type="button"
              class={paused ? "primary" : undefined}
              onClick={() => direct(paused ? "resume" : "pause")}
            >
              {paused ? t("director.resume") : t("director.pause")}
            </button>
          )
        )}
        {takesPlayers && organises(club) && opener("members", t("director.enter_members"))}
        {takesPlayers && opener("add", t("director.add_players"))}
        {takesPlayers && opener("find", t("director.find_players"))}
        {opener("settings", t("director.settings"))}
        {opener("staff", t("director.staff"))}
        {canUndo && (
          <button type="button" aria-haspopup="dialog" onClick={undo}>
            {t(state.round ? "director.undo_round" : "director.undo_start")}
          </button>
        )}
        {!isOver && (
          <button type="button" aria-haspopup="dialog" onClick={finish}>
            {ending}
          </button>
        )}
        {state.imported && status === "finished" && (
          <button type="button" aria-haspopup="dialog" onClick={remove}>
            {t("director.delete")}
          </button>
        )}
        {isOver && !state.imported && (
          <button type="button" onClick={() => direct("reopen")}>
            {t("director.reopen")}
          </button>
        )}
      </div>
      {takesPlayers && state.absent && (
        <details>
          <summary>{t("director.absent", { count: state.absent.length })}</summary>
          <div class="buttons">
            {state.absent.map(({ player }) => (
              <button
                type="button"
                key={player.id}
                onClick={() =>
                  request({ type: "edit_entrant", tournament, player: player.id, checked_in: true })
                }
              >
                {t("director.let_in", { name: shownName(player) })}
              </button>
            ))}
          </div>
        </details>
      )}
      {takesPlayers && (
        <Switch
          label={t("director.entries")}
          detail={
            status === "waiting" && !state.settings.starts_at
              ? t("director.entries_before")
              : t("director.entries_late")
          }
          on={state.entries_open}
          onChange={(on) => direct(on ? "open_entries" : "close_entries")}
        />
      )}
      {dialog === "add" && (
        <AddDialog tournament={tournament} typed={typed} onTyped={setTyped} onClose={close} />
      )}
      {dialog === "members" && <MemberDialog state={state} onClose={close} />}
      {dialog === "find" && <FindDialog state={state} onClose={close} />}
      {dialog === "settings" && <SettingsDialog followed={followed} onClose={close} />}
      {dialog === "staff" && <StaffDialog state={state} onClose={close} />}
    </section>
  );
}
