import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { RecordDocument, Result } from "../../net/messages";
import { Study } from "./study";

/** The review of an imported game. */
export function RecordReview({ record, closed }: { record: RecordDocument; closed: string }): JSX.Element {
  const { black, white, result } = record;
  const reviewed = useMemo(
    () => ({ ...record, result: result as Result | null, names: { black, white }, me: null }),
    [record],
  );
  return <Study reviewed={reviewed} closed={closed} />;
}
