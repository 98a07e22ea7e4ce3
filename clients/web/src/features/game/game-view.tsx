import { lazy } from "../../ui/lazy";

/** All that a game's page draws. Other pages do without its code and words. */
export const GameView = lazy(async () => (await import("./room")).Room, "play", "invite", "chat");

export { GameView as SidePanels };
