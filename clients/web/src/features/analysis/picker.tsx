import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { useTitle } from "../../ui/page";
import { ImportForm } from "./import-form";
import type { Imported } from "./imports";
import { RecordList } from "./record-list";
import { showGame, takeImport } from "./take-import";

/** The paste box, and the games that came of it. */
export function Picker({ imported }: { imported: Imported }): JSX.Element {
  useTitle(t("records.heading"));
  return (
    <div class="stack picker">
      <div class="hero">
        <h1>{t("records.heading")}</h1>
        <p>{t("records.pitch")}</p>
      </div>
      <ImportForm problems={imported.problems} notes={imported.notes} onImported={takeImport} />
      {imported.games.length > 0 && <RecordList key={imported} games={imported.games} onChoose={showGame} />}
    </div>
  );
}
