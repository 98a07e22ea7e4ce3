/** The server says nothing of a club's changes by itself, so a page in sight asks this often. */
export const REFRESH_MS = 15_000;
