import { fetchApi, fetchJson } from "../../net/http";
import type { RosterDocument } from "../../net/messages";

/** As bytes, since reading it as text would drop the byte-order mark that spreadsheets need. */
export const exportStandings = async (code: string): Promise<Blob> =>
  (await fetchApi(`tournaments/${code}.csv`)).blob();

/** What the director has chosen; the rest is found from the file. A column is a number from 1, or "none". */
export type RosterChoices = Partial<
  Record<"encoding" | "name" | "family_name" | "rating" | "header", string>
>;

export const previewRoster = (body: Blob | string, choices: RosterChoices): Promise<RosterDocument> =>
  fetchJson(`import/roster?${new URLSearchParams({ ...choices, preview: "true" })}`, {
    method: "POST",
    body,
  });
