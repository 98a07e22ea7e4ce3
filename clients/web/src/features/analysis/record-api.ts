import { standardStart } from "../../board/rules";
import { t } from "../../i18n/t";
import { failure, fetchText } from "../../net/http";
import type { ImportedGame, ImportProblem } from "../../net/messages";
import type { ExportStyle } from "../../shared/export/api";
import { orientationQuery } from "../../shared/export/api";
import type { Addressable } from "../../shared/study/record-address";

type ImportLine = ImportedGame | ImportProblem;

export async function importGames(body: Blob | string, query = ""): Promise<ImportLine[]> {
  // Text goes as UTF-8, whatever an SGF game in it says of the file that it came from.
  const encoding = typeof body === "string" ? "&encoding=utf-8" : "";
  const lines = (await fetchText(`import?${query}${encoding}`, { method: "POST", body })).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

/** As the importer reads it. Without moves, only a position tells who begins. */
export const recordText = (record: Addressable): string =>
  JSON.stringify({
    ...record,
    position: record.position ?? (record.moves ? null : standardStart(record.first)),
  });

export async function exportRecord(record: Addressable, style: ExportStyle): Promise<string> {
  const [line] = await importGames(recordText(record), `to=${style.format}&${orientationQuery(style)}`);
  if (line && "game" in line) return line.text ?? "";
  throw failure({ words: () => t("analysis.not_exported") });
}
