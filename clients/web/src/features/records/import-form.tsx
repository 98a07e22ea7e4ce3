import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { counted, sentence } from "../../lib/text";
import type { RecordDocument } from "../../net/messages";
import { importGames } from "./api";

export interface Imported {
  games: RecordDocument[];
  problems: string[];
}

interface Upload {
  /** Empty for pasted text. */
  name: string;
  body: Blob | string;
}

const PROBLEMS_SHOWN = 20;

const holdsNames = ({ name }: File): boolean => /\.(jou|trn)$/i.test(name);

/** WTHOR keeps names in separate files (.jou, .trn), which are prepended to each .wtb file. */
function uploadsOf(files: File[]): Upload[] {
  const names = files.filter(holdsNames);
  return files
    .filter((file) => !holdsNames(file))
    .map((file) => ({
      name: file.name,
      body: /\.wtb$/i.test(file.name) ? new Blob([...names, file]) : file,
    }));
}

export async function readUploads(uploads: Upload[]): Promise<Imported> {
  const imported: Imported = { games: [], problems: [] };
  for (const { name, body } of uploads) {
    const report = (message: string): number =>
      imported.problems.push(name ? `${name}: ${message}.` : sentence(message));
    try {
      for (const line of await importGames(body)) {
        if ("game" in line) imported.games.push(line.game);
        else report(line.problem.message);
      }
    } catch (failure) {
      report((failure as Error).message);
    }
  }
  if (imported.games.length + imported.problems.length === 0)
    imported.problems.push("There is no game in that. Choose WTHOR’s name files together with a .wtb file.");
  return imported;
}

interface ImportFormProps {
  problems: string[];
  onImported: (imported: Imported) => void;
}

/** Takes pasted text, chosen files, and files or text dropped anywhere on the page. */
export function ImportForm({ problems, onImported }: ImportFormProps): JSX.Element {
  const [text, setText] = useState("");
  const [busy, setBusy] = useState(false);
  const [hovering, setHovering] = useState(false);

  async function open(uploads: Upload[]): Promise<void> {
    setBusy(true);
    const imported = await readUploads(uploads);
    setBusy(false);
    onImported(imported);
  }

  useLayoutEffect(() => {
    const stop = new AbortController();
    function onDrag(event: DragEvent): void {
      event.preventDefault();
      setHovering(event.type === "dragover");
      if (event.type !== "drop" || !event.dataTransfer) return;
      const files = [...event.dataTransfer.files];
      open(files.length > 0 ? uploadsOf(files) : [{ name: "", body: event.dataTransfer.getData("text") }]);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const)
      addEventListener(type, onDrag, { signal: stop.signal });
    return () => stop.abort();
  }, []);

  function onSubmit(event: Event): void {
    event.preventDefault();
    open([{ name: "", body: text }]);
  }

  function onChoose({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const files = [...(input.files ?? [])];
    if (files.length > 0) open(uploadsOf(files));
    input.value = "";
  }

  return (
    <form
      class={hovering ? "card stack hovering" : "card stack"}
      aria-label="Open a game"
      onSubmit={onSubmit}
    >
      <label class="field">
        Paste moves or a record, or drop files here
        <textarea
          required
          rows={4}
          placeholder="f5 d6 c3 d3 c4"
          autocapitalize="none"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
      </label>
      <div class="buttons">
        <button type="submit" class="primary" disabled={busy}>
          {busy && <i class="spinner" />} Open
        </button>
        <label class="button file-button">
          Choose files
          <input type="file" multiple onChange={onChoose} />
        </label>
      </div>
      <div role="alert" class={problems.length > 0 ? "note problems" : "unseen"}>
        {problems.slice(0, PROBLEMS_SHOWN).map((problem) => (
          <p key={problem}>{problem}</p>
        ))}
        {problems.length > PROBLEMS_SHOWN && (
          <p>And {counted(problems.length - PROBLEMS_SHOWN, "other problem")}.</p>
        )}
      </div>
      <small>
        Transcripts, CSV, GGF, PGN, SGF, OBF, and WTHOR with its name files. The server keeps none of it.
      </small>
    </form>
  );
}
