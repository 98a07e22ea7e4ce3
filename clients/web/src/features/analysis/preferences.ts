// What the viewer wants to see on the analysis board.
import { useEffect, useMemo, useState } from "preact/hooks";
import type { Mark } from "../../board/board";
import type { Position } from "../../board/rules";
import { catalogue, loadParts } from "../../i18n/catalogue";
import { browserStorage } from "../../lib/storage";
import { Store, useStore } from "../../lib/store";
import type { AIDS } from "./aids";

export const AID_NAMES = ["mobility", "stability", "parity"] as const;

type Preferences = Partial<Record<keyof typeof AIDS | "engine", boolean>>;

export const preferences = new Store<Preferences>({
  engine: true,
  ...browserStorage.read<Preferences>("analysis"),
});
preferences.subscribe((now) => browserStorage.write("analysis", now));

/** Of the aids that are switched on. Their code and words are fetched when the first one is. */
export function useAids(position: Position): { marks: Mark[]; summary: string }[] {
  const wanted = useStore(preferences);
  const names = AID_NAMES.filter((name) => wanted[name]);
  const [aids, setAids] = useState<typeof AIDS>();
  useEffect(() => {
    if (names.length > 0)
      Promise.all([import("./aids"), loadParts("tools")]).then(
        ([module]) => setAids(module.AIDS),
        () => {},
      );
  }, [names.length]);
  return useMemo(
    () => names.flatMap((name) => aids?.[name](position) ?? []),
    [aids, wanted, position, catalogue.value],
  );
}
