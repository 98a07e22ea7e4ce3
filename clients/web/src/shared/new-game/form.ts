import { lazy } from "../../ui/lazy";

/** For a dialog, which most visits never open. */
export const NewGameForm = lazy(async () => (await import("./new-game")).NewGame, "setup");
