import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RecordDocument } from "../../net/messages";
import { Study } from "./study";

/** The review of an imported game. */
export function RecordReview({
  record,
  onLeave,
}: {
  record: RecordDocument;
  onLeave: () => void;
}): JSX.Element {
  const { first, position, moves, black, white } = record;
  const reviewed = useMemo(() => ({ first, position, moves, names: { black, white }, me: null }), [record]);
  return <Study reviewed={reviewed} onLeave={onLeave} />;
}
