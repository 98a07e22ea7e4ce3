import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { counted } from "../../lib/text";
import { connection } from "../../net/connection";
import type { RosterDocument, RosterLine } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { EncodingMenu } from "../../shared/encoding-menu";
import { Dialog } from "../../ui/dialog";
import { ProblemNote, useSubmission } from "../../ui/submission";
import { previewRoster, type RosterChoices } from "./api";
import { RosterColumns, RosterPlayers } from "./roster-preview";

/** As many entrants as fit in a message, however long their names. */
const PART = 80;
/** Milliseconds without typing before the list is read. */
const PAUSE = 300;

interface Source {
  body: File | string;
  choices: RosterChoices;
}

interface Reading {
  source: Source;
  roster?: RosterDocument;
  failure?: Problem;
}

/** The latest reading, which is of an earlier source while the next is on its way. */
function useReading(source: Source): Reading | null {
  const [reading, setReading] = useState<Reading | null>(null);
  useEffect(() => {
    let isCurrent = true;
    async function read(): Promise<void> {
      const outcome = await previewRoster(source.body, source.choices).then(
        (roster) => ({ roster }),
        (failure: Error) => ({ failure }),
      );
      if (isCurrent) setReading({ source, ...outcome });
    }
    if (source.body === "") return setReading(null);
    const timer = setTimeout(read, typeof source.body === "string" ? PAUSE : 0);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [source]);
  return reading;
}

function listOf(entrants: RosterLine[]): string {
  const cell = (name: string): string => (/[",;|]/.test(name) ? `"${name.replaceAll('"', '""')}"` : name);
  return ["Name, Rating", ...entrants.map(({ name, rating }) => `${cell(name)}, ${rating ?? ""}`)].join("\n");
}

/** Shows how a typed list or a file is read, and then adds everyone in it, or nobody. */
export function AddDialog({ tournament, onClose }: { tournament: string; onClose: () => void }): JSX.Element {
  const [source, setSource] = useState<Source>({ body: "", choices: {} });
  const { body, choices } = source;
  const reading = useReading(source);
  const roster = reading?.roster;
  const entrants = roster?.entrants ?? [];
  const isShown = reading?.source === source;
  const choose = (more: RosterChoices): void => setSource({ body, choices: { ...choices, ...more } });
  const needsEncoding = body instanceof File && roster?.problem?.reason === "undecodable";

  function load({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void {
    const file = input.files?.[0];
    // Or choosing the same file again, once it is corrected, would be no change.
    input.value = "";
    if (file) setSource({ body: file, choices: {} });
  }

  const { onSubmit, problem } = useSubmission(async () => {
    for (let offset = 0; offset < entrants.length; offset += PART) {
      const part = { entrants: entrants.slice(offset, offset + PART), offset, total: entrants.length };
      const reply = await connection.ask({ type: "add_entrants", tournament, ...part });
      if (reply.type === "error") return reply;
    }
    onClose();
    return null;
  });

  return (
    <Dialog title="Add players" onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        {typeof body === "string" && (
          <>
            <p class="muted">
              Write a member as @name, to invite them. Anyone else plays at a real board, and you enter their
              results, unless they come by the link under that name before the start.
            </p>
            <label class="field">
              One a line, with a rating for the seeding if you like
              <textarea
                rows={5}
                spellcheck={false}
                placeholder={"Ann Lee, 1650\n@bob"}
                value={body}
                onInput={({ currentTarget: { value } }) =>
                  setSource({ body: value, choices: value ? choices : {} })
                }
              />
            </label>
          </>
        )}
        <div class="buttons">
          <label class="button file-button">
            {typeof body === "string" ? "Or a roster from a spreadsheet (CSV)" : "Another file"}
            <input type="file" onChange={load} />
          </label>
          {typeof body !== "string" && (
            <button
              type="button"
              onClick={() => setSource({ body: entrants.length > 0 ? listOf(entrants) : "", choices: {} })}
            >
              {entrants.length > 0 ? "Edit as a list" : "Type a list"}
            </button>
          )}
        </div>
        {needsEncoding && <EncodingMenu file={body} onChoose={(encoding) => choose({ encoding })} />}
        {roster && (
          <RosterColumns roster={roster} choices={choices} isOpen={body instanceof File} onChoose={choose} />
        )}
        {(!needsEncoding || choices.encoding) && (
          <ProblemNote problem={roster?.problem ?? reading?.failure ?? null} />
        )}
        {reading?.failure && (
          <button type="button" onClick={() => choose({})}>
            Try again
          </button>
        )}
        <p role="status" class="problems">
          {entrants.length > 0 &&
            `${reading?.source.body instanceof File ? reading.source.body.name : "The list"} has ${counted(entrants.length, "player")}.`}
        </p>
        {roster && <RosterPlayers roster={roster} />}
        {problem}
        <button type="submit" class="primary" disabled={!isShown || entrants.length === 0}>
          Add
        </button>
      </form>
    </Dialog>
  );
}
