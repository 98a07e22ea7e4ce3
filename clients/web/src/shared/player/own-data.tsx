import type { JSX } from "preact";
import { t } from "../../i18n/t";
import { fetchText } from "../../net/http";
import type { Problem } from "../../net/problems";
import { saveFile } from "../../ui/save-file";
import { useSubmission } from "../../ui/submission";

async function download(): Promise<Problem | null> {
  try {
    saveFile(await fetchText("me/data.json"), "othello-my-data.json");
    return null;
  } catch (error) {
    return error as Problem;
  }
}

/** A menu's item that downloads all that the server keeps about the present player. */
export function DownloadOwnData(): JSX.Element {
  const { onSubmit, problem } = useSubmission(download);
  return (
    <>
      <button type="button" onClick={onSubmit}>
        {t("player.own_data")} <small>{t("player.own_data_detail")}</small>
      </button>
      {problem}
    </>
  );
}
