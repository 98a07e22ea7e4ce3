import type { JSX } from "preact";

const LONGEST_NOTE = 300;

interface NoteFieldProps {
  label: string;
  value: string;
  onChange: (value: string) => void;
}

/** An optional line of prose, as long as a line of chat at most. */
export const NoteField = ({ label, value, onChange }: NoteFieldProps): JSX.Element => (
  <label class="field">
    {label}
    <input
      autocomplete="off"
      maxLength={LONGEST_NOTE}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  </label>
);
