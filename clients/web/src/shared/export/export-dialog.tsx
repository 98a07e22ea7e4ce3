import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { browserStorage } from "../../lib/storage";
import { explained } from "../../net/problems";
import { copyFrom } from "../../ui/clipboard";
import { Dialog } from "../../ui/dialog";
import { Choice } from "../../ui/fields";
import { Icon } from "../../ui/icon";
import { saveFile } from "../../ui/save-file";
import { useSubmission } from "../../ui/submission";
import type { ExportStyle, RecordFormat } from "./api";
import "./export.lazy.css";

export interface ExportDialogProps {
  /** The file's name, without its extension. */
  name: string;
  /** One game is shown and can be copied; all of a player's are only downloaded. */
  scope: "one" | "all";
  /** Whether White began a game, which can then be converted to the standard Black-first form. */
  turnable: boolean;
  /** Whether it began with a drawn opening, which bare moves would pass off as the players' own. */
  drawn?: boolean;
  /** Whether it has variations or comments. Those that name a colour would be wrong in the other orientation. */
  annotated?: boolean;
  write: (style: ExportStyle) => Promise<string>;
  onClose: () => void;
}

const formats = (): [RecordFormat, string][] => [
  ["txt", t("export.moves")],
  ["ggf", "GGF"],
  ["pgn", "PGN"],
  ["sgf", "SGF"],
  ["json", "JSON"],
];

const KEEP_VARIATIONS: RecordFormat[] = ["pgn", "sgf", "json"];

export function ExportDialog({
  name,
  scope,
  turnable,
  drawn,
  annotated,
  write,
  onClose,
}: ExportDialogProps): JSX.Element {
  const [style, setStyle] = useState<ExportStyle>(() => {
    const usual = browserStorage.read<ExportStyle>("export") ?? { format: "txt", standard: true };
    if (annotated)
      return { format: KEEP_VARIATIONS.includes(usual.format) ? usual.format : "pgn", standard: false };
    return drawn && usual.format === "txt" ? { ...usual, format: "pgn" } : usual;
  });
  const [text, setText] = useState<string | null>(null);
  const [status, setStatus] = useState("");
  const field = useRef<HTMLTextAreaElement>(null);
  const which = !turnable ? "any" : style.standard ? "standard" : "played";

  useEffect(() => {
    if (scope === "all") return;
    let current = true;
    write(style).then(
      (written) => current && setText(written.trimEnd()),
      (failure: Error) => explained(failure).then((text) => current && setStatus(text)),
    );
    return () => {
      current = false;
    };
  }, [style]);

  function change(part: Partial<ExportStyle>): void {
    const next = { ...style, ...part };
    browserStorage.write("export", next);
    setText(null);
    setStatus("");
    setStyle(next);
  }

  async function onCopy(): Promise<void> {
    const copied = field.current && (await copyFrom(field.current));
    setStatus(copied ? t(`export.copied.${which}`) : t("export.not_copied"));
  }

  const { onSubmit, problem } = useSubmission(async () => {
    try {
      saveFile(await write(style), `${name}.${style.format}`);
      setStatus(t(`export.downloaded.${which}`));
      return null;
    } catch (failure) {
      return failure as Error;
    }
  });

  return (
    <Dialog title={scope === "one" ? t("export.one") : t("export.all")} onClose={onClose}>
      <form class="stack export" onSubmit={onSubmit}>
        <Choice
          legend={t("export.format")}
          value={style.format}
          choices={formats()}
          onChange={(format) => change({ format })}
        />
        {annotated && !KEEP_VARIATIONS.includes(style.format) && (
          <p class="note">{t("export.main_line_only")}</p>
        )}
        {turnable && (
          <div>
            <Choice
              legend={t("export.orientation")}
              value={style.standard ? "standard" : "played"}
              choices={[
                ["standard", t("export.standard")],
                ["played", t("export.played")],
              ]}
              onChange={(value) => change({ standard: value === "standard" })}
            />
            <small class="explanation">
              {style.standard ? t("export.standard_text") : t("export.played_text")}
            </small>
          </div>
        )}
        {scope === "one" && (
          <textarea ref={field} readOnly rows={5} aria-label={t("export.record")} value={text ?? ""} />
        )}
        {problem}
        <div class="buttons">
          {scope === "one" && (
            <button type="button" class="primary" disabled={text === null} onClick={onCopy}>
              <Icon name="copy" /> {t("button.copy")}
            </button>
          )}
          <button type="submit" class={scope === "one" ? "" : "primary"}>
            <Icon name="download" /> {t("export.download")}
          </button>
        </div>
        <p role="status" class={status ? "prompt" : "unseen"}>
          {status}
        </p>
      </form>
    </Dialog>
  );
}
