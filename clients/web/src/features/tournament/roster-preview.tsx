import type { JSX } from "preact";
import type { RosterDocument, RosterOmission } from "../../net/messages";
import { Switch } from "../../ui/fields";
import { Table } from "../../ui/table";
import type { RosterChoices } from "./api";

const USES = [
  ["name", "Names"],
  ["family_name", "Family names"],
  ["rating", "Ratings"],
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
  onChoose: (choices: RosterChoices) => void;
}

/** Says which column was taken for what, and lets the director choose others. */
export function RosterColumns({ roster, choices, onChoose }: RosterColumnsProps): JSX.Element | null {
  const { columns, header_line } = roster;
  const columnOf = (use: string): string =>
    `${columns.findIndex((column) => column.use === use) + 1 || "none"}`;
  const label = (index: number): string => {
    const { title, example } = columns[index] ?? {};
    return [title || `Column ${index + 1}`, example].filter(Boolean).join(": ");
  };

  /** What the director has not chosen is found again among the other columns. */
  function choose(chosen: string, column: string): void {
    const rivals = USES.filter(([use]) => column !== "none" && choices[use] === column);
    onChoose({ ...Object.fromEntries(rivals.map(([use]) => [use, ""])), [chosen]: column });
  }

  const isPlain =
    columns.length < 2 && header_line === null && !choices.header && !choices.rating && !choices.name;
  if (isPlain || (columns.length === 0 && !choices.header)) return null;
  return (
    <fieldset class="roster-columns">
      <legend>Which column is what</legend>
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
