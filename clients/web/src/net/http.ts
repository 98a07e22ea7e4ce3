// The HTTP routes for games as files. Each function rejects with a message that is fit to show.
import { storedIdentity } from "./identity";
import { OWN_ORIGIN } from "./identity-cookie";
import type {
  GameCode,
  GameDocument,
  HistoryDocument,
  ImportedGame,
  ImportProblem,
  RecordDocument,
  RosterDocument,
} from "./messages";

export type RecordFormat = "txt" | "ggf" | "pgn" | "sgf" | "json";

export interface ExportStyle {
  format: RecordFormat;
  /** Whether a White-first game is turned into a Black-first one. */
  standard: boolean;
}

export type ImportLine = ImportedGame | ImportProblem;

const orientation = ({ standard }: ExportStyle): string => `orientation=${standard ? "standard" : "played"}`;

function unreachable(): never {
  throw new Error("the connection to the server failed; try again");
}

async function fetchApi(path: string, init?: RequestInit): Promise<Response> {
  const headers = { Authorization: `Bearer ${storedIdentity()?.token}` };
  const response = await fetch(`/api/v1/${path}`, { ...OWN_ORIGIN, ...init, headers }).catch(unreachable);
  if (response.ok) return response;
  if (response.headers.get("Content-Type") === "application/json")
    throw new Error((await response.json()).message);
  throw new Error(
    response.status === 413 ? "the file is too large" : `the server answered ${response.status}`,
  );
}

const fetchText = async (path: string, init?: RequestInit): Promise<string> =>
  (await fetchApi(path, init)).text().catch(unreachable);

/** As bytes, since reading it as text would drop the byte-order mark that spreadsheets need. */
export const exportStandings = async (code: string): Promise<Blob> =>
  (await fetchApi(`tournaments/${code}.csv`)).blob();

export const exportTournament = (code: string, style: ExportStyle): Promise<string> =>
  fetchText(`tournaments/${code}.${style.format}?${orientation(style)}`);

export const importRoster = async (body: Blob | string): Promise<RosterDocument> =>
  JSON.parse(await fetchText("import/roster", { method: "POST", body }));

export const loadGame = async (game: GameCode): Promise<GameDocument> =>
  JSON.parse(await fetchText(`games/${game}`));

export const loadHistory = async (game: GameCode): Promise<HistoryDocument> =>
  JSON.parse(await fetchText(`games/${game}/history`));

export const exportGame = (game: GameCode, style: ExportStyle): Promise<string> =>
  fetchText(`games/${game}.${style.format}?${orientation(style)}`);

export const exportOwnGames = (style: ExportStyle): Promise<string> =>
  fetchText(`me/games.${style.format}?${orientation(style)}`);

export async function importGames(body: Blob | string, query = ""): Promise<ImportLine[]> {
  const lines = (await fetchText(`import${query}`, { method: "POST", body })).split("\n");
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

export async function exportRecord(record: RecordDocument, style: ExportStyle): Promise<string> {
  const [line] = await importGames(JSON.stringify(record), `?to=${style.format}&${orientation(style)}`);
  if (line && "game" in line) return line.text ?? "";
  throw new Error(line?.problem.message);
}
