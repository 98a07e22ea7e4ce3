import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { EncodingMenu } from "../../shared/encoding-menu";
import { type Imported, NOTHING, readUploads, type Upload } from "./imports";
import { ImportNotes, type Remark, Remarks } from "./remarks";
import "./picker.lazy.css";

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
