import type { JSX } from "preact";
import { facts, rich, t } from "../../i18n/t";
import type { RosterDocument } from "../../net/messages";
import { Switch } from "../../ui/fields";
import { Table } from "../../ui/table";
import type { RosterChoices } from "./api";
import "./roster.lazy.css";

const USES = ["name", "family_name", "rating"] as const;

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
    const name = title || t("roster.column", { number: index + 1 });
    return example ? t("format.labelled", { label: name, text: example }) : name;
  };

  /** What the director has not chosen is found again among the other columns. */
  function choose(chosen: string, column: string): void {
    const rivals = USES.filter((use) => column !== "none" && choices[use] === column);
    onChoose({ ...Object.fromEntries(rivals.map((use) => [use, ""])), [chosen]: column });
  }

  const isPlain =
    columns.length < 2 && header_line === null && !choices.header && !choices.rating && !choices.name;
  if (isPlain || (columns.length === 0 && !choices.header)) return null;
  return (
    <fieldset class="roster-columns">
      <legend>{t("roster.columns")}</legend>
      {USES.map((use) => (
        <label class="field" key={use}>
          {t(`roster.use.${use}`)}
          <select value={columnOf(use)} onChange={(event) => choose(use, event.currentTarget.value)}>
            <option value="none">{t("roster.no_column")}</option>
            {columns.map((_, index) => (
              <option key={index} value={index + 1}>
                {label(index)}
              </option>
            ))}
          </select>
        </label>
      ))}
      <Switch
        label={t("roster.header")}
        detail={header_line === null ? t("roster.no_header") : t("roster.header_line", { line: header_line })}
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
          <p key={line}>{rich(`roster.left_out.${kind}`, { line, text: <bdi>{text}</bdi> })}</p>
        ))}
      </div>
      {entrants.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard can do only with the focus
        <section class="roster-players" aria-label={t("roster.to_add")} tabIndex={0}>
          <Table>
            <thead>
              <tr>
                <th>{t("roster.number")}</th>
                <th>{t("field.name")}</th>
                <th>{t("name.rating_column")}</th>
              </tr>
            </thead>
            <tbody>
              {entrants.map(({ name, rating, wof_id, country, club }, index) => (
                <tr key={index}>
                  <td>{index + 1}</td>
                  <td>
                    <bdi>{name}</bdi> <small>{facts(wof_id?.toString(), country, club)}</small>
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
