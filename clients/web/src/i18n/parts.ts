/** Keys that begin with one of these are fetched with the code that needs them. All others make the part `main`. */
export const PARTS = [
  "admin",
  "cause",
  "chat",
  "device",
  "director",
  "encoding",
  "export",
  "home",
  "invite",
  "members",
  "opening",
  "options",
  "organise",
  "play",
  "player",
  "records",
  "refusal",
  "review",
  "roster",
  "rules",
  "ruling",
  "setup",
  "tournament",
  "vacation",
] as const;

export type Part = (typeof PARTS)[number] | "main";
