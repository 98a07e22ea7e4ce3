import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { counted, sentence } from "../../lib/text";
import type { RecordDocument } from "../../net/messages";
import { EncodingMenu } from "../../shared/encoding-menu";
import { importGames } from "./api";

export interface Imported {
  games: RecordDocument[];
  problems: string[];
  /** What was left out or assumed. */
  notes: string[];
}

export const NOTHING: Imported = { games: [], problems: [], notes: [] };

interface Upload {
  /** Empty for pasted text. */
  name: string;
  body: Blob | string;
  encoding?: string;
}

const SHOWN = 20;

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

/** `undecoded` is the first file that needs its encoding named. */
export async function readUploads(uploads: Upload[]): Promise<Imported & { undecoded?: Upload }> {
  const imported: Imported & { undecoded?: Upload } = { games: [], problems: [], notes: [] };
  for (const upload of uploads) {
    const { name, body, encoding } = upload;
    const worded = (message: string): string => (name ? `${name}: ${message}.` : sentence(message));
    try {
      for (const line of await importGames(body, encoding && `encoding=${encoding}`)) {
        if ("game" in line) imported.games.push(line.game);
        else imported.problems.push(worded(line.problem.message));
        if ("problem" in line && line.problem.reason && body instanceof File) imported.undecoded ??= upload;
        imported.notes.push(...(line.notes ?? []).map(worded));
      }
    } catch (failure) {
      imported.problems.push(worded((failure as Error).message));
    }
  }
  if (imported.games.length + imported.problems.length === 0)
    imported.problems.push("There is no game in that. Choose WTHOR’s name files together with a .wtb file.");
  return imported;
}

function Sentences({ all, more }: { all: string[]; more: string }): JSX.Element {
  return (
    <>
      {all.slice(0, SHOWN).map((text) => (
        <p key={text}>{text}</p>
      ))}
      {all.length > SHOWN && <p>And {counted(all.length - SHOWN, more)}.</p>}
    </>
  );
}

export const ImportNotes = ({ notes }: { notes: string[] }): JSX.Element => (
  <div role="status" class={notes.length > 0 ? "note problems import-notes" : "unseen"}>
    <Sentences all={notes} more="other note" />
  </div>
);

interface ImportFormProps {
  problems: string[];
  notes: string[];
  onImported: (imported: Imported) => void;
}

/** Takes pasted text, chosen files, and files or text dropped anywhere on the page. */
export function ImportForm({ problems, notes, onImported }: ImportFormProps): JSX.Element {
  const [text, setText] = useState("");
  const [busy, setBusy] = useState(false);
  const [hovering, setHovering] = useState(false);
  const [question, setQuestion] = useState<{ file: File; choose: (encoding: string) => void } | null>(null);

  async function open(uploads: Upload[]): Promise<void> {
    setBusy(true);
    const { undecoded, ...imported } = await readUploads(uploads);
    setBusy(false);
    const choose = (encoding: string): Promise<void> =>
      open(uploads.map((upload) => (upload === undecoded ? { ...upload, encoding } : upload)));
    // A file that fails in the chosen encoding too is damaged, and its problems say where.
    const asks = undecoded?.body instanceof File && !undecoded.encoding;
    setQuestion(asks ? { file: undecoded.body as File, choose } : null);
    onImported(asks ? NOTHING : imported);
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
        <Sentences all={problems} more="other problem" />
      </div>
      <ImportNotes notes={notes} />
      {question && <EncodingMenu file={question.file} onChoose={question.choose} />}
      <small>
        Moves, links, boards, score sheets, CSV, GGF, PGN, SGF, WTHOR with its name files, and the games of
        Othello Quest, Egaroucid and Sensei. The server keeps none of it.
      </small>
    </form>
  );
}
