import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import { fetchText } from "../../net/http";
import type { TournamentMessage } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { useQuery } from "../../net/use-query";
import { changedIn } from "../../shared/changed";
import { Dialog } from "../../ui/dialog";
import { TextField } from "../../ui/fields";
import { saveFile } from "../../ui/save-file";
import { ProblemNote, useSubmission } from "../../ui/submission";
import { Remarks } from "./upload";

interface RatingFileDialogProps {
  state: TournamentMessage;
  directs: boolean;
  onClose: () => void;
}

/** Says first what is missing, and then gives the file. */
export function RatingFileDialog({ state, directs, onClose }: RatingFileDialogProps): JSX.Element {
  const { tournament } = state;
  const [file, reload] = useQuery({ type: "rating_file", tournament }, "rating_file");
  useEffect(reload, [state]);
  const known = file?.type === "rating_file" ? file : null;
  const { host_country = "", sender = "", last_date = "" } = state.settings;
  const stored = {
    host_country,
    sender,
    last_date,
    date: known?.name.replace(/^(....)(..)(..).*/, "$1-$2-$3") ?? "",
  };
  const [edits, setEdits] = useState<Partial<typeof stored>>({});
  const form = { ...stored, ...edits };
  const changes = changedIn(stored, form);
  const isEdited = Object.keys(changes).length > 0;

  const { onSubmit, problem } = useSubmission(async () => {
    if (isEdited) {
      const refusal = await connection.attempt({
        type: "change_tournament",
        tournament,
        ...changes,
        date: form.date,
      });
      if (!refusal) setEdits({});
      return refusal;
    }
    return fetchText(`tournaments/${tournament}.elo`).then(
      (text) => (known && saveFile(text, known.name)) ?? null,
      (failure: Problem) => failure,
    );
  });
  const day = (key: "date" | "last_date"): JSX.Element => (
    <label class="field">
      {t(`elo.${key}`)}
      <input
        type="date"
        value={form[key]}
        onInput={(event) => setEdits({ ...edits, [key]: event.currentTarget.value })}
      />
    </label>
  );
  const text = (key: "host_country" | "sender"): JSX.Element => (
    <TextField
      label={t(`elo.${key}`)}
      optional
      value={form[key]}
      onChange={(value) => setEdits({ ...edits, [key]: value })}
    />
  );

  return (
    <Dialog title={t("tournament.rating_file")} onClose={onClose}>
      {file?.type === "error" && <ProblemNote problem={file} />}
      {known && (
        <form class="stack" onSubmit={onSubmit}>
          <div class="stack" role="status">
            <p>{known.missing.length > 0 ? t("elo.missing") : t("elo.complete")}</p>
            <Remarks remarks={known.missing} />
          </div>
          {directs && (
            <>
              {known.missing.some(({ args }) => "name" in args) && (
                <p class="muted">{t("elo.edit_players")}</p>
              )}
              {text("host_country")}
              <div class="inline-form">
                {day("date")}
                {day("last_date")}
              </div>
              {text("sender")}
            </>
          )}
          {problem}
          <button type="submit" class={isEdited || known.missing.length === 0 ? "primary" : undefined}>
            {isEdited ? t("elo.save") : t(known.missing.length > 0 ? "elo.download_anyway" : "elo.download")}
          </button>
          <small>{known.name}</small>
        </form>
      )}
    </Dialog>
  );
}
