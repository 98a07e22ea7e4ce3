// Reading what was pasted or dropped. The tab keeps the last import, so Back and reloading do not lose it.
import { tabStorage } from "../../lib/storage";
import { Store } from "../../lib/store";
import type { RecordDocument } from "../../net/messages";
import { importGames } from "./record-api";
import type { Remark } from "./remarks";

export interface Imported {
  games: RecordDocument[];
  problems: Remark[];
  /** What was left out or assumed. */
  notes: Remark[];
}

export const NOTHING: Imported = { games: [], problems: [], notes: [] };

export interface Upload {
  /** Empty for pasted text. */
  name: string;
  body: Blob | string;
  encoding?: string;
}

const NEED_AN_ENCODING = ["undecodable", "not_text"];

/** `undecoded` is the first file that needs its encoding named. */
export async function readUploads(uploads: Upload[]): Promise<Imported & { undecoded?: Upload }> {
  const imported: Imported & { undecoded?: Upload } = { games: [], problems: [], notes: [] };
  for (const upload of uploads) {
    const { name: file, body, encoding } = upload;

    try {
      for (const line of await importGames(body, encoding && `encoding=${encoding}`)) {
        if ("game" in line) imported.games.push(line.game);
        else imported.problems.push({ file, game: line.number, about: line.problem });
        if ("problem" in line && NEED_AN_ENCODING.includes(line.problem.reason) && body instanceof File)
          imported.undecoded ??= upload;
        imported.notes.push(...(line.notes ?? []).map((about) => ({ file, about })));
      }
    } catch (failure) {
      imported.problems.push({
        file,
        failure: { ...(failure as Error), message: (failure as Error).message },
      });
    }
  }
  if (imported.games.length + imported.problems.length === 0) imported.problems.push({ own: "no_game" });
  return imported;
}

export const lastImport = new Store<Imported>({
  ...NOTHING,
  ...tabStorage.read<Imported>("import-remarks"),
  games: tabStorage.read<RecordDocument[]>("imported-games") ?? [],
});
