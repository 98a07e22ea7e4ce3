import { lazy } from "../../ui/lazy";

/** Only members get the form, so others do without its code and words. */
export const NewTournament = lazy(
  async () => (await import("./new-tournament")).NewTournament,
  "organise",
  "setup",
  "event",
  "when",
);
