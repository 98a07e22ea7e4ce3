import { t } from "../../i18n/t";
import { failure, fetchText } from "../../net/http";
import type { ImportedGame, ImportProblem, RecordDocument } from "../../net/messages";
import type { ExportStyle } from "../../shared/export/api";
import { orientationQuery } from "../../shared/export/api";

type ImportLine = ImportedGame | ImportProblem;

export async function importGames(body: Blob | string, query = ""): Promise<ImportLine[]> {
  // Text goes as UTF-8, whatever an SGF game in it says of the file that it came from.
  const encoding = typeof body === "string" ? "&encoding=utf-8" : "";
  const lines = (await fetchText(`import?${query}${encoding}`, { method: "POST", body })).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export async function exportRecord(record: RecordDocument, style: ExportStyle): Promise<string> {
  const [line] = await importGames(JSON.stringify(record), `to=${style.format}&${orientationQuery(style)}`);
  if (line && "game" in line) return line.text ?? "";
  throw failure({ words: () => t("records.not_exported") });
}
