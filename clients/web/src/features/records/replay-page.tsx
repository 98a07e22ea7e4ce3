import type { ComponentType, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { address, navigate, withParams } from "../../lib/router";
import { tabStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import type { RecordDocument } from "../../net/messages";
import { focusPage, Loading, useTitle } from "../../ui/page";
import { fragmentOf, recordTextOf } from "./address";
import { type Imported, ImportForm, NOTHING, readUploads } from "./import-form";
import { RecordList } from "./record-list";
import { ImportNotes } from "./remarks";
import { ReplayView } from "./replay-view";

interface ReplayPageProps {
  /** Takes the page's place when the viewer asks for a review. */
  Review: ComponentType<{ record: RecordDocument; closed: string }>;
}

/** The address holds the open game, and the tab keeps the last import, so Back and reloading lose neither. */
export function ReplayPage({ Review }: ReplayPageProps): JSX.Element {
  const { hash, searchParams } = useStore(address);
  const fragment = hash.slice(1);
  const [imported, setImported] = useState<Imported>(() => ({
    ...NOTHING,
    ...tabStorage.read<Imported>("import-remarks"),
    games: tabStorage.read<Imported>("imported")?.games ?? [],
  }));
  const [linked, setLinked] = useState<(Imported & { fragment: string }) | null>(null);
  // The import has more than the address does, such as the clocks.
  const known = useMemo(
    () => imported.games.find((game) => fragmentOf(game) === fragment),
    [imported, fragment],
  );
  const fromLink = linked?.fragment === fragment ? linked : null;
  const record = known ?? fromLink?.games[0];
  const isReview = searchParams.has("review");

  useEffect(() => {
    if (fragment && !known)
      readUploads([{ name: "", body: recordTextOf(fragment) }]).then((found) =>
        setLinked({ ...found, fragment }),
      );
  }, [fragment]);
  useEffect(focusPage, [record, isReview]);

  const show = (game: RecordDocument): void => navigate(`/replay#${fragmentOf(game)}`);

  function take(found: Imported): void {
    tabStorage.write("imported", null);
    // A failed request is of no account after a reload.
    const { games, problems, notes } = found;
    tabStorage.write("import-remarks", { problems: problems.filter((each) => !("failure" in each)), notes });
    const isKept = tabStorage.write("imported", { games }) || games.length < 2;

    setImported(isKept ? found : { ...found, problems: [{ own: "too_many_games" }, ...found.problems] });
    if (found.games[0] && found.games.length === 1 && found.problems.length === 0) show(found.games[0]);
    else navigate("/replay");
  }

  if (record && isReview)
    return <Review key={record} record={record} closed={withParams({ review: null, try: null })} />;
  if (record) {
    // With several games, the list has shown them.
    const { games, notes } = known ? imported : (fromLink ?? NOTHING);
    return (
      <ReplayView key={record} record={record} review={withParams({ review: 1 })}>
        {games.length === 1 && notes.length > 0 && <ImportNotes notes={notes} />}
      </ReplayView>
    );
  }
  if (fragment && !fromLink) return <Loading>{t("game.loading")}</Loading>;
  return <Picker imported={fromLink ?? imported} onImported={take} onChoose={show} />;
}

interface PickerProps {
  imported: Imported;
  onImported: (imported: Imported) => void;
  onChoose: (game: RecordDocument) => void;
}

function Picker({ imported, onImported, onChoose }: PickerProps): JSX.Element {
  useTitle(t("records.heading"));
  return (
    <div class="stack picker">
      <div class="hero">
        <h1>{t("records.heading")}</h1>
        <p>{t("records.pitch")}</p>
      </div>
      <ImportForm problems={imported.problems} notes={imported.notes} onImported={onImported} />
      {imported.games.length > 0 && <RecordList key={imported} games={imported.games} onChoose={onChoose} />}
    </div>
  );
}
