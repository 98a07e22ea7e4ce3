import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sentences, t } from "../../i18n/t";
import type { DirectTournamentRequest, TournamentMessage } from "../../net/messages";
import { confirm } from "../../ui/confirm";
import { Switch } from "../../ui/fields";
import { lazy } from "../../ui/lazy";
import { request } from "../../ui/notices";

const AddDialog = lazy(async () => (await import("./add-dialog")).AddDialog, "roster", "encoding");

export function Directing({ state }: { state: TournamentMessage }): JSX.Element {
  const { tournament, status, paused, rounds_without_repeats: most } = state;
  const [isAdding, setAdding] = useState(false);
  const [typed, setTyped] = useState("");
  const direct = (action: DirectTournamentRequest["action"]): Promise<boolean> =>
    request({ type: "direct_tournament", tournament, action });
  // Nothing is left to pair.
  const isAllPaired = state.settings.all_at_once && status !== "waiting";
  const ending = status === "waiting" ? t("director.call_off") : t("director.finish");

  async function finish(): Promise<void> {
    const { terms, over_the_board } = state.settings;
    const games = t(terms.rated ? "director.finish_rated" : "director.finish_unrated");
    const text = sentences(t("director.finish_text"), !over_the_board && games);
    if (await confirm({ title: t("director.finish_question"), text, action: ending })) direct("finish");
  }
  return (
    <section class="card stack" aria-label={t("director.heading")}>
      <h2>{t("director.heading")}</h2>
      {most !== null && (
        <div class="note stack">
          <p>
            {t("director.repeats", {
              players: state.entrant_count,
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
          !isAllPaired && (
            <button
              type="button"
              class={paused ? "primary" : undefined}
              onClick={() => direct(paused ? "resume" : "pause")}
            >
              {paused ? t("director.resume") : t("director.pause")}
            </button>
          )
        )}
        {!isAllPaired && (
          <button type="button" aria-haspopup="dialog" onClick={() => setAdding(true)}>
            {t("director.add_players")}
          </button>
        )}
        <button type="button" aria-haspopup="dialog" onClick={finish}>
          {ending}
        </button>
      </div>
      {!isAllPaired && (
        <Switch
          label={t("director.entries")}
          detail={status === "waiting" ? t("director.entries_before") : t("director.entries_late")}
          on={state.entries_open}
          onChange={(on) => direct(on ? "open_entries" : "close_entries")}
        />
      )}
      {isAdding && (
        <AddDialog
          tournament={tournament}
          typed={typed}
          onTyped={setTyped}
          onClose={() => setAdding(false)}
        />
      )}
    </section>
  );
}
