import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Color } from "../net/messages";

interface ChoiceProps<T extends string> {
  legend: string;
  value: T;
  choices: readonly (readonly [value: T, label: ComponentChildren])[];
  onChange: (value: T) => void;
  /** The most tiles in a row. */
  columns?: number;
}

/** Radio buttons drawn as tiles. */
export function Choice<T extends string>({
  legend,
  value,
  choices,
  onChange,
  columns = 4,
}: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div style={{ "--columns": Math.min(choices.length, columns) }}>
        {choices.map(([each, label]) => (
          <label key={each}>
            <input type="radio" name={name} checked={each === value} onChange={() => onChange(each)} />
            <span>{label}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SwitchProps {
  label: string;
  detail: string;
  on: boolean;
  onChange: (on: boolean) => void;
}

export function Switch({ label, detail, on, onChange }: SwitchProps): JSX.Element {
  // It shows `on` alone, so that a change that is refused or not confirmed leaves it where it was.
  function flip({ currentTarget: box }: JSX.TargetedEvent<HTMLInputElement>): void {
    box.checked = on;
    onChange(!on);
  }
  return (
    <label class="switch">
      <span>
        {label} <small>{detail}</small>
      </span>
      <input type="checkbox" checked={on} onChange={flip} />
    </label>
  );
}

interface TextFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
  autocomplete?: "username" | "current-password" | "new-password";
  optional?: boolean;
}

export function TextField({ label, value, onChange, autocomplete, optional }: TextFieldProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        type={autocomplete?.endsWith("password") ? "password" : "text"}
        autocomplete={autocomplete ?? "off"}
        minLength={autocomplete === "new-password" ? 8 : undefined}
        required={!optional}
        spellcheck={false}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** A small disc beside text that already names the colour. */
export const Chip = ({ color }: { color: Color | "random" }): JSX.Element => <i class={`chip ${color}`} />;
