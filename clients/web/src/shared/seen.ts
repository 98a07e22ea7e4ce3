// What happens in a slow game mostly happens while its player is away, so the browser keeps what it has shown.
import { browserStorage } from "../lib/storage";
import { Store } from "../lib/store";
import type { Color, GameCode } from "../net/messages";

const MOST_KEPT = 300;

/** A subject, and a mark that changes whenever there is news of it. */
export type News = [subject: string, mark: string];

const stored = (): News[] => browserStorage.read<News[]>("seen") ?? [];

export const seen = new Store<News[]>(stored());
addEventListener("storage", () => seen.set(stored()));

/** An empty mark asks only whether anything of the subject has been seen. */
export const isAmong = (all: News[], [subject, mark]: News): boolean =>
  all.some((each) => each[0] === subject && (!mark || each[1] === mark));

/** Returns whether it was new. */
export function markSeen(news: News): boolean {
  const all = stored();
  if (isAmong(all, news)) return false;
  const kept = [...all.filter(([subject]) => subject !== news[0]), news].slice(-MOST_KEPT);
  browserStorage.write("seen", kept);
  seen.set(kept);
  return true;
}

/** The end of a game for the player of `me`. An opponent's offer of a rematch makes it news again. */
export const ending = (game: GameCode, me: Color, rematchBy?: Color | null): News => [
  `${game} ${me}`,
  rematchBy && rematchBy !== me ? "rematch" : "",
];
