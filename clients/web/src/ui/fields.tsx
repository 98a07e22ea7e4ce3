import type { ComponentChildren, JSX } from "preact";
import { useId, useState } from "preact/hooks";
import { sentence } from "../lib/text";
import type { Refusal } from "../net/connection";
import type { Color } from "../net/messages";

interface ChoiceProps<T extends string> {
  legend: string;
  value: T;
  choices: readonly (readonly [value: T, label: ComponentChildren])[];
  onChange: (value: T) => void;
}

/** Radio buttons drawn as tiles. */
export function Choice<T extends string>({ legend, value, choices, onChange }: ChoiceProps<T>): JSX.Element {
  const name = useId();
  return (
    <fieldset class="choice">
      <legend>{legend}</legend>
      <div style={{ "--columns": Math.min(choices.length, 4) }}>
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
  return (
    <label class="switch">
      <span>
        {label} <small>{detail}</small>
      </span>
      <input type="checkbox" checked={on} onChange={(event) => onChange(event.currentTarget.checked)} />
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

interface NumberFieldProps {
  label: ComponentChildren;
  value: string;
  range: [min: number, max: number];
  fractions?: boolean;
  onChange: (value: string) => void;
}

export function NumberField({
  label,
  value,
  range: [min, max],
  fractions,
  onChange,
}: NumberFieldProps): JSX.Element {
  return (
    <label class="field">
      {label}
      <input
        type="number"
        required
        min={min}
        max={max}
        step={fractions ? "any" : 1}
        value={value}
        onInput={(event) => onChange(event.currentTarget.value)}
      />
    </label>
  );
}

/** A small disc beside text that already names the colour. */
export const Chip = ({ color }: { color: Color | "random" }): JSX.Element => <i class={`chip ${color}`} />;

interface Submission {
  onSubmit: (event: Event) => void;
  /** Shows why the last attempt failed. */
  problem: JSX.Element | null;
}

/** Runs a form's `action` one at a time, so that a double tap does not create two games. */
export function useSubmission(action: () => Promise<Pick<Refusal, "message"> | null>): Submission {
  const [attempt] = useState({ running: false });
  const [problem, setProblem] = useState<string | null>(null);
  async function onSubmit(event: Event): Promise<void> {
    event.preventDefault();
    if (attempt.running) return;
    attempt.running = true;
    setProblem(null);
    const refusal = await action();
    attempt.running = false;
    if (refusal) setProblem(sentence(refusal.message));
  }
  return {
    onSubmit,
    problem: problem ? (
      <p class="problem" role="alert">
        {problem}
      </p>
    ) : null,
  };
}
