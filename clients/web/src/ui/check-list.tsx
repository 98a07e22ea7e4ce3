import type { ComponentChildren, JSX } from "preact";
import "./check-list.lazy.css";

interface CheckListProps {
  legend: string;
  items: [value: string, label: ComponentChildren][];
  chosen: string[];
  onChange: (chosen: string[]) => void;
}

/** Any number of things to tick. */
export function CheckList({ legend, items, chosen, onChange }: CheckListProps): JSX.Element {
  const flip = (value: string): void =>
    onChange(chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value]);
  return (
    <fieldset class="check-list" data-repeats>
      <legend>{legend}</legend>
      {items.map(([value, label]) => (
        <label key={value}>
          <input type="checkbox" checked={chosen.includes(value)} onChange={() => flip(value)} />
          <span>{label}</span>
        </label>
      ))}
    </fieldset>
  );
}
