import { fetchText } from "../../net/http";
import type { ImportedGame, ImportProblem, RecordDocument } from "../../net/messages";
import type { ExportStyle } from "../../shared/export/api";
import { orientationQuery } from "../../shared/export/api";

type ImportLine = ImportedGame | ImportProblem;

export async function importGames(body: Blob | string, query = ""): Promise<ImportLine[]> {
  const lines = (await fetchText(`import${query}`, { method: "POST", body })).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export async function exportRecord(record: RecordDocument, style: ExportStyle): Promise<string> {
  const [line] = await importGames(JSON.stringify(record), `?to=${style.format}&${orientationQuery(style)}`);
  if (line && "game" in line) return line.text ?? "";
  throw new Error(line?.problem.message);
}
