// Who moves first on the analysis board and in drills. Books have Black first, and this site's games White.
import { browserStorage } from "../../lib/storage";
import type { Color } from "../../net/messages";

export const studiedFirst = (): Color => (browserStorage.read("study-first") === "black" ? "black" : "white");

export const keepStudiedFirst = (first: Color): void => void browserStorage.write("study-first", first);
