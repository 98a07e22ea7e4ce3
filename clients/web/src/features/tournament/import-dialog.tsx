import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import type { ImportedTournamentDocument } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { FileButton, Upload } from "./upload";

export function ImportDialog({
  onImported,
  onClose,
}: {
  onImported: () => void;
  onClose: () => void;
}): JSX.Element {
  const [files, setFiles] = useState<File[]>([]);
  return (
    <Dialog title={t("listing.import")} onClose={onClose}>
      <p>{t("elo.import_text")}</p>
      <FileButton label={t("elo.choose")} multiple onChoose={(more) => setFiles([...files, ...more])} />
      <div class="stack" role="status">
        {files.map((file, index) => (
          <div class="stack" key={index}>
            <bdi>{file.name}</bdi>
            <Upload<ImportedTournamentDocument> route="elo" file={file} onDone={onImported}>
              {({ tournament }) => <a href={tournamentPath(tournament)}>{t("elo.open")}</a>}
            </Upload>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
