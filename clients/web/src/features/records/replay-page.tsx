import type { ComponentType, JSX } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";
import { address, navigate, withParams } from "../../lib/router";
import { tabStorage } from "../../lib/storage";
import { useStore } from "../../lib/store";
import type { RecordDocument } from "../../net/messages";
import { focusPage, Loading, useTitle } from "../../ui/page";
import { fragmentOf, recordTextOf } from "./address";
import { type Imported, ImportForm, ImportNotes, NOTHING, readUploads } from "./import-form";
import { RecordList } from "./record-list";
import { ReplayView } from "./replay-view";

interface ReplayPageProps {
  /** Takes the page's place when the viewer asks for a review. */
  Review: ComponentType<{ record: RecordDocument; closed: string }>;
}

/** The address holds the open game, and the tab keeps the last import, so Back and reloading lose neither. */
export function ReplayPage({ Review }: ReplayPageProps): JSX.Element {
  const { hash, searchParams } = useStore(address);
  const fragment = hash.slice(1);
  const [imported, setImported] = useState(() => ({ ...NOTHING, ...tabStorage.read<Imported>("imported") }));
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
    const isKept = tabStorage.write("imported", found) || found.games.length < 2;
    const tooLarge = "This browser cannot keep so many games: after a reload, open the file again.";
    setImported(isKept ? found : { ...found, problems: [tooLarge, ...found.problems] });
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
  if (fragment && !fromLink) return <Loading>Opening the game…</Loading>;
  return <Picker imported={fromLink ?? imported} onImported={take} onChoose={show} />;
}

interface PickerProps {
  imported: Imported;
  onImported: (imported: Imported) => void;
  onChoose: (game: RecordDocument) => void;
}

function Picker({ imported, onImported, onChoose }: PickerProps): JSX.Element {
  useTitle("Replay a game");
  return (
    <div class="stack picker">
      <div class="hero">
        <h1>Replay a game</h1>
        <p>Step through a game that was played elsewhere, or play on from any of its positions.</p>
      </div>
      <ImportForm problems={imported.problems} notes={imported.notes} onImported={onImported} />
      {imported.games.length > 0 && <RecordList key={imported} games={imported.games} onChoose={onChoose} />}
    </div>
  );
}
