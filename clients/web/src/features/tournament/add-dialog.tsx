import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import type { RosterDocument } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { EncodingMenu } from "../../shared/encoding-menu";
import { Dialog } from "../../ui/dialog";
import { ProblemNote, useSubmission } from "../../ui/submission";
import { addEntrants } from "./add-entrants";
import { previewRoster, type RosterChoices } from "./api";
import { RosterColumns, RosterPlayers } from "./roster-preview";
import "./roster.lazy.css";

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

/** Unlike `File.text`, it heeds a byte-order mark. */
const textOf = (file: File, encoding?: string): Promise<string> =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.readAsText(file, encoding);
  });

interface AddDialogProps {
  tournament: string;
  /** It outlasts the dialog, which a stray tap can close. */
  typed: string;
  onTyped: (text: string) => void;
  onClose: () => void;
}

/** Shows how a typed list or a file is read, and then adds everyone in it, or nobody. */
export function AddDialog({ tournament, typed, onTyped, onClose }: AddDialogProps): JSX.Element {
  const [source, setSource] = useState<Source>({ body: typed, choices: {} });
  const { body, choices } = source;
  const file = body instanceof File ? body : null;
  const reading = useReading(source);
  const roster = reading?.roster;
  const entrants = roster?.entrants ?? [];
  const needsEncoding = roster?.problem?.reason === "undecodable";
  const [tried, setTried] = useState<Source | null>(null);
  const form = useRef<HTMLFormElement>(null);
  const choose = (more: RosterChoices): void => setSource({ body, choices: { ...choices, ...more } });

  // The control that led here has gone.
  useEffect(
    () => form.current?.querySelector<HTMLElement>("textarea, input")?.focus(),
    [file, choices.encoding],
  );

  function type(text: string, kept: RosterChoices): void {
    onTyped(text);
    setSource({ body: text, choices: text ? { ...kept, encoding: "" } : {} });
  }

  function load({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void {
    const chosen = input.files?.[0];
    // Or choosing the same file again, once it is corrected, would be no change.
    input.value = "";
    if (chosen) setSource({ body: chosen, choices: {} });
  }

  const { onSubmit, problem } = useSubmission(async () => {
    setTried(source);
    const refusal = await addEntrants(tournament, entrants);
    // Without an answer, the last part may have arrived.
    if (refusal)
      return refusal.reason === "disconnected"
        ? refusal
        : { ...refusal, words: () => t("roster.nobody_added") };
    if (!file) onTyped("");
    onClose();
    return null;
  });

  return (
    <Dialog title={t("director.add_players")} onClose={onClose}>
      <form class="stack" ref={form} onSubmit={onSubmit}>
        {typeof body === "string" && (
          <label class="field">
            {t("roster.list")}
            <textarea
              rows={4}
              spellcheck={false}
              placeholder={t("roster.list_example")}
              value={body}
              onInput={(event) => type(event.currentTarget.value, choices)}
            />
          </label>
        )}
        {body === "" && <p class="muted">{t("roster.list_text")}</p>}
        <div class="buttons">
          <label class="button file-button">
            {file ? t("roster.another_file") : t("roster.roster_file")}
            <input type="file" onChange={load} />
          </label>
          {file && (typed || !roster?.columns.length) && (
            <button type="button" onClick={() => type(typed, {})}>
              {t("roster.back_to_list")}
            </button>
          )}
          {file && !typed && !!roster?.columns.length && (
            <button type="button" onClick={async () => type(await textOf(file, choices.encoding), choices)}>
              {t("roster.edit_as_list")}
            </button>
          )}
          {file && choices.encoding && (
            <button type="button" onClick={() => choose({ encoding: "" })}>
              {t("roster.another_encoding")}
            </button>
          )}
        </div>
        {file && needsEncoding && <EncodingMenu file={file} onChoose={(encoding) => choose({ encoding })} />}
        {(!file || !needsEncoding || choices.encoding) && (
          <ProblemNote problem={roster?.problem ?? reading?.failure ?? null} />
        )}
        {reading?.failure && (
          <button type="button" onClick={() => choose({})}>
            {t("roster.try_again")}
          </button>
        )}
        {roster && <RosterPlayers roster={roster} />}
        {roster && <RosterColumns roster={roster} choices={choices} onChoose={choose} />}
        <div class="stack roster-end">
          {tried === source && problem}
          <p role="status" class="problems">
            {entrants.length > 0 &&
              (reading?.source.body instanceof File
                ? t("roster.file_has", { file: reading.source.body.name, count: entrants.length })
                : t("roster.list_has", { count: entrants.length }))}
          </p>
          <button
            type="submit"
            class="primary"
            disabled={reading?.source !== source || entrants.length === 0}
          >
            {t("roster.add")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
