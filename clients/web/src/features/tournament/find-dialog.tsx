import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { formatCount, formatDate } from "../../i18n/format";
import { facts, t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type {
  FoundEntrantsMessage,
  LoadedListDocument,
  RosterLine,
  TournamentMessage,
} from "../../net/messages";
import type { Problem } from "../../net/problems";
import { Dialog } from "../../ui/dialog";
import { ProblemNote, useSubmission } from "../../ui/submission";
import { DetailsFields, detailsFormOf, detailsOf } from "./details-fields";
import { FileButton, Upload } from "./upload";
import "./desk.lazy.css";
import "./find-dialog.lazy.css";

/** Milliseconds without typing before the list is searched. */
const PAUSE = 80;

/** Enters one player after another: from the federation's list by a few letters, or as a newcomer. */
export function FindDialog({
  state,
  onClose,
}: {
  state: TournamentMessage;
  onClose: () => void;
}): JSX.Element {
  const { tournament } = state;
  const field = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [found, setFound] = useState<(FoundEntrantsMessage & { text: string }) | null>(null);
  const [place, setPlace] = useState(0);
  const [file, setFile] = useState<File | null>(null);
  const [loads, setLoads] = useState(0);
  const [added, setAdded] = useState<{ name: string; isNew: boolean } | null>(null);
  const [failure, setFailure] = useState<Problem | null>(null);
  const entered = new Set(state.standings.map(({ wof_id }) => wof_id));
  const shown = found?.text === text ? found.entrants : [];

  const search = (): ReturnType<typeof connection.query<"found_entrants">> =>
    connection.query({ type: "find_entrants", tournament, text }, "found_entrants");

  useEffect(() => {
    let isCurrent = true;
    const timer = setTimeout(
      async () => {
        const answer = await search();
        if (!isCurrent) return;
        if (answer.type === "error") setFailure(answer);
        else setFound({ ...answer, text });
      },
      text ? PAUSE : 0,
    );
    return () => {
      isCurrent = false;
      clearTimeout(timer);
    };
  }, [text, loads]);
  useEffect(() => field.current?.focus(), [!found?.list]);

  /** Picking a player again leaves what a director has edited about them. */
  async function add(entrant: RosterLine, isListed = false): Promise<Problem | null> {
    const { name, wof_id } = entrant;
    const known = state.standings.find((each) => wof_id && each.wof_id === wof_id);
    const isNew = !known || known.withdrawn;
    const entrants = [known && isListed ? { name, wof_id } : entrant];
    const refusal =
      isNew || !isListed
        ? await connection.attempt({ type: "add_entrants", tournament, entrants, reinstate: true })
        : null;
    if (!refusal)
      setAdded({
        name: facts(entrant.name, entrant.wof_id ? `${entrant.wof_id}` : "", entrant.country),
        isNew,
      });
    return refusal;
  }

  /** The field is free for the next name at once. An Enter that outruns the list takes only a sure match. */
  async function pick(seen?: RosterLine): Promise<void> {
    const typed = text;
    setText("");
    setFailure(null);
    field.current?.focus();
    const answer = seen ? null : await search();
    const sure =
      answer?.type === "found_entrants" &&
      answer.entrants.find(({ wof_id }) => answer.total === 1 || `${wof_id}` === typed);
    const entrant = seen ?? sure;
    setFailure(entrant ? await add(entrant, true) : { words: () => t("entrant.not_added", { text: typed }) });
    if (!entrant) setText((now) => now || typed);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing || shown.length === 0) return;
    event.preventDefault();
    setPlace((place + step + shown.length) % shown.length);
  }

  return (
    <Dialog title={t("director.find_players")} onClose={onClose}>
      {found?.list && (
        <form
          class="stack"
          onSubmit={(event) => {
            event.preventDefault();
            if (text.trim()) pick(shown[place]);
          }}
        >
          <label class="field">
            {t("entrant.search")}
            <input
              ref={field}
              role="combobox"
              aria-expanded={shown.length > 0}
              aria-controls="found-players"
              aria-activedescendant={shown[place] && `found-${place}`}
              autocomplete="off"
              spellcheck={false}
              value={text}
              onKeyDown={onKeyDown}
              onInput={(event) => {
                setText(event.currentTarget.value);
                setPlace(0);
              }}
            />
          </label>
          <div
            id="found-players"
            class="found"
            role="listbox"
            aria-label={t("entrant.matches")}
            hidden={shown.length === 0}
          >
            {shown.map((each, index) => (
              <button
                type="button"
                role="option"
                key={each.wof_id}
                id={`found-${index}`}
                tabIndex={-1}
                aria-selected={index === place}
                onClick={() => pick(each)}
              >
                <bdi>{each.name}</bdi>
                <small>
                  {facts(
                    `${each.wof_id}`,
                    each.country,
                    each.rating?.toString(),
                    entered.has(each.wof_id ?? -1) && t("entrant.has_entered"),
                  )}
                </small>
              </button>
            ))}
          </div>
          {found.text === text && text.trim() && (found.total === 0 || found.total > shown.length) && (
            <p class="muted">
              {found.total ? t("entrant.more", { count: found.total - shown.length }) : t("entrant.none")}
            </p>
          )}
        </form>
      )}
      <ProblemNote problem={failure} />
      <p role="status">
        {added &&
          t(added.isNew ? "entrant.added" : "entrant.is_in", {
            name: added.name,
            count: state.entrant_count,
          })}
      </p>
      <Newcomer onAdd={add} />
      {found && (
        <p class="muted">
          {found.list
            ? t("entrant.list", {
                players: formatCount(found.list.players),
                date: formatDate(found.list.loaded_at),
              })
            : t("entrant.no_list")}
        </p>
      )}
      <FileButton label={t("entrant.load_list")} onChoose={([chosen = null]) => setFile(chosen)} />
      {file && (
        <Upload<LoadedListDocument> route="players" file={file} onDone={() => setLoads((count) => count + 1)}>
          {() => null}
        </Upload>
      )}
    </Dialog>
  );
}

function Newcomer({ onAdd }: { onAdd: (entrant: RosterLine) => Promise<Problem | null> }): JSX.Element {
  const [form, setForm] = useState(detailsFormOf({ wof_id: 0 }));
  const { onSubmit, problem } = useSubmission(async () => {
    const names = [form.given_name.trim(), form.family_name.trim()];
    if (/[\u2e80-\ud7ff]/.test(form.family_name)) names.reverse();
    const refusal = await onAdd({
      ...detailsOf(form),
      name: [...names.join(" ").trim()].slice(0, 32).join(""),
    });
    if (!refusal) setForm(detailsFormOf({ wof_id: 0, country: form.country }));
    return refusal;
  });
  return (
    <details>
      <summary>{t("entrant.not_listed")}</summary>
      <form class="stack" onSubmit={onSubmit}>
        <DetailsFields form={form} onChange={setForm} needsNames />
        {problem}
        <button type="submit" class="primary">
          {t("entrant.add")}
        </button>
      </form>
    </details>
  );
}
