import { type Feature, isOn } from "../net/site";

/** The parts of the site besides playing, each with its one way in: the header, or its menu where that is narrow. */
const PLACES = ["tournaments", "clubs", "leaderboard", "study", "rules"] as const;

const hasSwitch = (place: string): place is Feature => place !== "leaderboard" && place !== "rules";

export const places = (): (typeof PLACES)[number][] =>
  PLACES.filter((place) => !hasSwitch(place) || isOn(place));
