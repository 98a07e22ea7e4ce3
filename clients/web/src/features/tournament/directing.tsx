import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../lib/text";
import type { DirectTournamentRequest, TournamentMessage } from "../../net/messages";
import { confirm } from "../../ui/confirm";
import { Switch } from "../../ui/fields";
import { request } from "../../ui/notices";
import { AddDialog } from "./add-dialog";

export function Directing({ state }: { state: TournamentMessage }): JSX.Element {
  const { tournament, status, paused, rounds_without_repeats: most } = state;
  const [isAdding, setAdding] = useState(false);
  const [typed, setTyped] = useState("");
  const direct = (action: DirectTournamentRequest["action"]): Promise<boolean> =>
    request({ type: "direct_tournament", tournament, action });
  const ending = status === "waiting" ? "Call it off" : "Finish now";

  async function finish(): Promise<void> {
    const { terms, over_the_board } = state.settings;
    const games = terms.rated
      ? "Games in which both sides have moved are played out, and count."
      : "Games that are still on are aborted.";
    const text = `No more rounds are played, and boards without a result score nothing. ${over_the_board ? "" : games}`;
    if (await confirm({ title: "End the tournament?", text, action: ending })) direct("finish");
  }
  return (
    <section class="card stack" aria-label="Directing">
      <h2>Directing</h2>
      {most !== null && (
        <div class="note stack">
          <p>
            With {state.entrant_count} players, pairings repeat after round {most} of {state.settings.rounds}.
          </p>
          <button
            type="button"
            class="primary"
            onClick={() => request({ type: "direct_tournament", tournament, action: "start", rounds: most })}
          >
            Start with {counted(most, "round")}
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
            Start
          </button>
        ) : (
          <button
            type="button"
            class={paused ? "primary" : undefined}
            onClick={() => direct(paused ? "resume" : "pause")}
          >
            {paused ? "Resume" : "Pause after this round"}
          </button>
        )}
        <button type="button" aria-haspopup="dialog" onClick={() => setAdding(true)}>
          Add players
        </button>
        <button type="button" aria-haspopup="dialog" onClick={finish}>
          {ending}
        </button>
      </div>
      <Switch
        label="Open for entries"
        detail={
          status === "waiting"
            ? "Players enter by themselves, until the start"
            : "Latecomers play from the next round"
        }
        on={state.entries_open}
        onChange={(on) => direct(on ? "open_entries" : "close_entries")}
      />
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
