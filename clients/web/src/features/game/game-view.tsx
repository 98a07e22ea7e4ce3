import { lazy } from "../../ui/lazy";

/** A game that has started. Other pages, and an invitation, do without its code and words. */
export const GameView = lazy(async () => (await import("./started-game")).StartedGame, "play", "chat");
