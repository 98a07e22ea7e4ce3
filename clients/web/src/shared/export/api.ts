import { fetchText } from "../../net/http";

export type RecordFormat = "txt" | "ggf" | "pgn" | "sgf" | "json";

export interface ExportStyle {
  format: RecordFormat;
  /** Whether a White-first game is turned into a Black-first one. */
  standard: boolean;
}

export const orientationQuery = ({ standard }: ExportStyle): string =>
  `orientation=${standard ? "standard" : "played"}`;

/** Fetches the games at an API `path`, which is given without its extension. */
export const fetchExport = (path: string, style: ExportStyle): Promise<string> =>
  fetchText(`${path}.${style.format}?${orientationQuery(style)}`);
