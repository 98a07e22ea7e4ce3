import type { JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { address, withParams } from "../../lib/router";
import { useStore } from "../../lib/store";
import { fragmentOf, recordTextOf } from "../../shared/study/record-address";
import { lazy } from "../../ui/lazy";
import { focusPage, Loading } from "../../ui/page";
import { AnalysisView } from "./analysis-view";
import { type Imported, lastImport, NOTHING, readUploads } from "./imports";
import { subjectOf } from "./subject";

const Picker = lazy(async () => (await import("./picker")).Picker, "records", "encoding", "opening");
const ImportNotes = lazy(async () => (await import("./remarks")).ImportNotes, "records");
const Reviewed = lazy(async () => (await import("./reviewed")).Reviewed, "review");

/** The game that the address's fragment holds, or else the paste box. */
export function ReplayPage(): JSX.Element {
  const { hash, searchParams } = useStore(address);
  const fragment = hash.slice(1);
  const imported = useStore(lastImport);
  const [linked, setLinked] = useState<(Imported & { fragment: string }) | null>(null);
  // The import has more than the address does, such as the clocks and the variations.
  const known = useMemo(
    () => imported.games.find((game) => fragmentOf(game) === fragment),
    [imported, fragment],
  );
  const fromLink = linked?.fragment === fragment ? linked : null;
  const record = known ?? fromLink?.games[0];
  const subject = useMemo(() => record && subjectOf(record, fragmentOf(record)), [record]);
  const isReview = searchParams.has("review");

  useEffect(() => {
    if (fragment && !known)
      readUploads([{ name: "", body: recordTextOf(fragment) }]).then((found) =>
        setLinked({ ...found, fragment }),
      );
  }, [fragment]);
  useEffect(focusPage, [record, isReview]);

  if (!subject)
    return fragment && !fromLink ? (
      <Loading>{t("game.loading")}</Loading>
    ) : (
      <Picker imported={fromLink ?? imported} />
    );
  if (isReview) return <Reviewed key={subject} subject={subject} closed={withParams({ review: null })} />;
  // With several games, the list has shown them.
  const { games, notes } = known ? imported : (fromLink ?? NOTHING);
  return (
    <AnalysisView key={subject} subject={subject}>
      <p>
        <b>{t("analysis.imported")}</b>
      </p>
      {games.length === 1 && notes.length > 0 && <ImportNotes notes={notes} />}
    </AnalysisView>
  );
}
