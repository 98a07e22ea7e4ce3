import { fetchApi, fetchJson } from "../../net/http";
import type { RosterDocument } from "../../net/messages";

/** As bytes, since reading it as text would drop the byte-order mark that spreadsheets need. */
export const exportStandings = async (code: string): Promise<Blob> =>
  (await fetchApi(`tournaments/${code}.csv`)).blob();

export const importRoster = (body: Blob | string): Promise<RosterDocument> =>
  fetchJson("import/roster", { method: "POST", body });
