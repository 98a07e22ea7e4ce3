import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import type { RecordDocument } from "../../net/messages";
import { EncodingMenu } from "../../shared/encoding-menu";
import { importGames } from "./api";
import { ImportNotes, type Remark, Remarks } from "./remarks";

export interface Imported {
  games: RecordDocument[];
  problems: Remark[];
  /** What was left out or assumed. */
  notes: Remark[];
}

export const NOTHING: Imported = { games: [], problems: [], notes: [] };

interface Upload {
  /** Empty for pasted text. */
  name: string;
  body: Blob | string;
  encoding?: string;
}

const NEED_AN_ENCODING = ["undecodable", "not_text"];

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
    const { name: file, body, encoding } = upload;

    try {
      for (const line of await importGames(body, encoding && `encoding=${encoding}`)) {
        if ("game" in line) imported.games.push(line.game);
        else imported.problems.push({ file, game: line.number, about: line.problem });
        if ("problem" in line && NEED_AN_ENCODING.includes(line.problem.reason) && body instanceof File)
          imported.undecoded ??= upload;
        imported.notes.push(...(line.notes ?? []).map((about) => ({ file, about })));
      }
    } catch (failure) {
      imported.problems.push({
        file,
        failure: { ...(failure as Error), message: (failure as Error).message },
      });
    }
  }
  if (imported.games.length + imported.problems.length === 0) imported.problems.push({ own: "no_game" });
  return imported;
}

interface ImportFormProps {
  problems: Remark[];
  notes: Remark[];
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
      aria-label={t("records.form")}
      onSubmit={onSubmit}
    >
      <label class="field">
        {t("records.paste")}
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
          {busy && <i class="spinner" />} {t("records.open")}
        </button>
        <label class="button file-button">
          {t("records.choose_files")}
          <input type="file" multiple onChange={onChoose} />
        </label>
      </div>
      <div role="alert" class={problems.length > 0 ? "note problems" : "unseen"}>
        <Remarks all={problems} kind="problems" />
      </div>
      <ImportNotes notes={notes} />
      {question && <EncodingMenu file={question.file} onChoose={question.choose} />}
      <small>{t("records.formats")}</small>
    </form>
  );
}
