// Reading what was pasted or dropped. The tab keeps the last import, so Back and reloading do not lose it.
import { navigate } from "../../lib/router";
import { tabStorage } from "../../lib/storage";
import { Store } from "../../lib/store";
import type { RecordDocument } from "../../net/messages";
import { fragmentOf } from "../../shared/study/record-address";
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

export const showGame = (game: RecordDocument): void => navigate(`/replay#${fragmentOf(game)}`);

/** Shows its one game, or else the list of them and their problems. */
export function takeImport(found: Imported): void {
  const { games, problems, notes } = found;
  tabStorage.write("imported-games", null);
  // A failed request is of no account after a reload.
  tabStorage.write("import-remarks", { problems: problems.filter((each) => !("failure" in each)), notes });
  const isKept = tabStorage.write("imported-games", games) || games.length < 2;

  lastImport.set(isKept ? found : { ...found, problems: [{ own: "too_many_games" }, ...problems] });
  if (games[0] && games.length === 1 && problems.length === 0) showGame(games[0]);
  else navigate("/replay");
}
