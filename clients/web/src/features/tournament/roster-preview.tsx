import type { JSX } from "preact";
import type { RosterDocument, RosterOmission } from "../../net/messages";
import { Switch } from "../../ui/fields";
import { Table } from "../../ui/table";
import type { RosterChoices } from "./api";

const USES = [
  ["name", "Column of names"],
  ["family_name", "Of family names, if apart"],
  ["rating", "Of ratings"],
] as const;

const OMISSIONS: Record<RosterOmission["kind"], string> = {
  title: "is left out as a title",
  total: "is left out as a total",
  header: "is left out as a header",
  no_name: "is left out, having no name",
  no_rating: "is no rating, so that player has none",
};

interface RosterColumnsProps {
  roster: RosterDocument;
  choices: RosterChoices;
  isOpen: boolean;
  onChoose: (choices: RosterChoices) => void;
}

/** Says which column was taken for what, and lets the director choose others. */
export function RosterColumns({ roster, choices, isOpen, onChoose }: RosterColumnsProps): JSX.Element | null {
  const { columns, header_line } = roster;
  const columnOf = (use: string): string =>
    `${columns.findIndex((column) => column.use === use) + 1 || "none"}`;
  const label = (index: number): string => {
    const { title, example } = columns[index] ?? {};
    return [title || `Column ${index + 1}`, example].filter(Boolean).join(": ");
  };

  /** The others stay as they are shown, unless their column is the one that was chosen. */
  function choose(chosen: string, column: string): void {
    const kept = (use: string): string => (columnOf(use) === column ? "none" : columnOf(use));
    const movesNames =
      chosen !== "rating" ||
      (column !== "none" && [columnOf("name"), columnOf("family_name")].includes(column));
    const names = movesNames ? { name: kept("name"), family_name: kept("family_name") } : {};
    onChoose({ ...names, rating: kept("rating"), [chosen]: column });
  }

  const isPlain = !isOpen && columns.length < 2 && header_line === null && Object.keys(choices).length === 0;
  if (isPlain || (columns.length === 0 && !choices.header)) return null;
  return (
    <fieldset class="roster-columns">
      <legend class="unseen">Columns</legend>
      {USES.map(([use, name]) => (
        <label class="field" key={use}>
          {name}
          <select value={columnOf(use)} onChange={(event) => choose(use, event.currentTarget.value)}>
            <option value="none">None</option>
            {columns.map((_, index) => (
              <option key={index} value={index + 1}>
                {label(index)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <Switch
        label="Has a header"
        detail={header_line === null ? "The first line is a player" : `Line ${header_line} names the columns`}
        on={header_line !== null}
        onChange={(on) => onChoose({ header: `${on}` })}
      />
    </fieldset>
  );
}

export function RosterPlayers({ roster: { entrants, left_out } }: { roster: RosterDocument }): JSX.Element {
  return (
    <>
      <div role="status" class={left_out.length > 0 ? "note problems" : "unseen"}>
        {left_out.map(({ line, kind, text }) => (
          <p key={line}>
            Line {line}: “<bdi>{text}</bdi>” {OMISSIONS[kind]}.
          </p>
        ))}
      </div>
      {entrants.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard can do only with the focus
        <section class="roster-players" aria-label="Players to add" tabIndex={0}>
          <Table>
            <thead>
              <tr>
                <th>No.</th>
                <th>Name</th>
                <th>Rating</th>
              </tr>
            </thead>
            <tbody>
              {entrants.map(({ name, rating }, index) => (
                <tr key={name}>
                  <td>{index + 1}</td>
                  <td>
                    <bdi>{name}</bdi>
                  </td>
                  <td>{rating ?? "–"}</td>
                </tr>
              ))}
            </tbody>
          </Table>
        </section>
      )}
    </>
  );
}
