import { navigate } from "../../lib/router";
import { tabStorage } from "../../lib/storage";
import type { RecordDocument } from "../../net/messages";
import { fragmentOf } from "../../shared/study/record-address";
import { type Imported, lastImport } from "./imports";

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
