import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { counted } from "../../lib/text";
import { connection } from "../../net/connection";
import type { DirectTournamentRequest, RosterLine, TournamentMessage } from "../../net/messages";
import { explain } from "../../net/problems";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { Switch } from "../../ui/fields";
import { request } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { importRoster } from "./api";

/** How many entrants are sent at once: as many as fit in a message, however long their names. */
const BATCH = 80;

export function Directing({ state }: { state: TournamentMessage }): JSX.Element {
  const { tournament, status, paused, rounds_without_repeats: most } = state;
  const [isAdding, setAdding] = useState(false);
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
      {isAdding && <AddDialog tournament={tournament} onClose={() => setAdding(false)} />}
    </section>
  );
}

/** Adds entrants from a typed list. A chosen file fills that list, so that it can be corrected first. */
function AddDialog({ tournament, onClose }: { tournament: string; onClose: () => void }): JSX.Element {
  const [text, setText] = useState("");
  const [note, setNote] = useState("");

  async function load({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): Promise<void> {
    const file = input.files?.[0];
    // Or choosing the same file again, once it is corrected, would be no change.
    input.value = "";
    if (!file) return;
    const line = ({ name, rating }: RosterLine): string =>
      `${/[",;]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name}, ${rating ?? ""}`;
    try {
      const { entrants } = await importRoster(file);
      setText(["Name, Rating", ...entrants.map(line)].join("\n"));
      setNote(`${file.name} has ${counted(entrants.length, "player")}.`);
    } catch (failure) {
      setNote(explain(failure as Error));
    }
  }

  const { onSubmit, problem } = useSubmission(async () => {
    const roster = await importRoster(text).catch((failure: Error) => failure);
    if (roster instanceof Error) return roster;
    for (let from = 0; from < roster.entrants.length; from += BATCH) {
      const reply = await connection.ask({
        type: "add_entrants",
        tournament,
        entrants: roster.entrants.slice(from, from + BATCH),
      });
      if (reply.type === "error")
        return { ...reply, message: reply.message + (from > 0 ? `; the first ${from} are in` : "") };
    }
    onClose();
    return null;
  });

  return (
    <Dialog title="Add players" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <p class="muted">
          Write a member as @name, to invite them. Anyone else plays at a real board, and you enter their
          results, unless they come by the link under that name before the start.
        </p>
        <label class="field">
          One a line, with a rating for the seeding if you like
          <textarea
            rows={7}
            required
            spellcheck={false}
            placeholder={"Ann Lee, 1650\n@bob"}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        <label class="field">
          Or a roster from a spreadsheet (CSV)
          <input type="file" class="roster" onChange={load} />
        </label>
        <p role="status">{note}</p>
        {problem}
        <button type="submit" class="primary">
          Add
        </button>
      </form>
    </Dialog>
  );
}
