import type { ComponentType, JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { decodeUrlPart } from "../../lib/router";
import type { RecordDocument } from "../../net/messages";
import { focusPage, useTitle } from "../../ui/page";
import { type Imported, ImportForm, readUploads } from "./import-form";
import { RecordList } from "./record-list";
import { ReplayView } from "./replay-view";

/** The game as a URL fragment, so that its address can be shared. It has no space, which breaks links. */
const fragmentOf = ({ position, board, first, moves }: RecordDocument): string =>
  position || !moves ? `${(position ?? board).slice(0, 64)}${first === "black" ? "X" : "O"};${moves}` : moves;

interface ReplayPageProps {
  /** Takes the page's place when the viewer asks for a review. */
  Review: ComponentType<{ record: RecordDocument; onLeave: () => void }>;
}

/** The open game is kept in `history.state`, so that reloading and going back both work. */
export function ReplayPage({ Review }: ReplayPageProps): JSX.Element {
  const [record, setRecord] = useState<RecordDocument | null>(history.state);
  const [imported, setImported] = useState<Imported>({ games: [], problems: [] });
  const [reviewed, setReviewed] = useState<RecordDocument | null>(null);

  function show(game: RecordDocument | null, replace = false): void {
    if (game) history[replace ? "replaceState" : "pushState"](game, "", `/replay#${fragmentOf(game)}`);
    else history.pushState(null, "", "/replay");
    setRecord(game);
    scrollTo(0, 0);
    focusPage();
  }

  function take(found: Imported, replace = false): void {
    setImported(found);
    if (found.games.length === 1 && found.problems.length === 0) show(found.games[0] ?? null, replace);
  }

  useEffect(() => {
    async function followAddress(): Promise<void> {
      setRecord(history.state);
      if (!history.state && location.hash)
        take(await readUploads([{ name: "", body: decodeUrlPart(location.hash.slice(1)) }]), true);
    }
    followAddress();
    addEventListener("popstate", followAddress);
    return () => removeEventListener("popstate", followAddress);
  }, []);

  if (record && record === reviewed) return <Review record={record} onLeave={() => setReviewed(null)} />;
  if (record) {
    return (
      <ReplayView
        key={record}
        record={record}
        onLeave={() => show(null)}
        onReview={() => setReviewed(record)}
      />
    );
  }
  return <Picker imported={imported} onImported={take} onChoose={show} />;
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
      <ImportForm problems={imported.problems} onImported={onImported} />
      {imported.games.length > 0 && <RecordList key={imported} games={imported.games} onChoose={onChoose} />}
    </div>
  );
}
