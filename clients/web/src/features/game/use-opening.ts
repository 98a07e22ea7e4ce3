import { useEffect, useState } from "preact/hooks";
import { fetchJson } from "../../net/http";
import type { HistoryDocument, StateMessage } from "../../net/messages";

/** The opening's name at `ply`. A `state` has only the latest name, so stepping back fetches the others. */
export function useOpening({ game, opening, ply: latest }: StateMessage, ply: number): string | null {
  const [known, setKnown] = useState<{ upTo: string; names: (string | null)[] } | null>(null);
  const lacking = ply < latest && opening !== null && known?.upTo !== opening;
  useEffect(() => {
    if (!lacking) return;
    fetchJson<HistoryDocument>(`games/${game}/history`)
      .then(({ start, plies }) =>
        setKnown({ upTo: opening, names: [start, ...plies].map((moment) => moment.opening) }),
      )
      // Without it, earlier positions merely go unnamed.
      .catch(() => {});
  }, [lacking, opening]);
  if (ply >= latest || opening === null) return opening;
  if (!known || lacking) return null;
  return ply < known.names.length ? (known.names[ply] ?? null) : opening;
}
