import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatNumber } from "../i18n/format";
import { t } from "../i18n/t";
import { halfWidth } from "../lib/text";

interface NumberFieldProps {
  label: string;
  /** As JavaScript writes a number; empty if what is typed is none. */
  value: string;
  range: [min: number, max: number];
  fractions?: boolean;
  onChange: (value: string) => void;
}

/** Three digits after the sign could be thousands. */
const numberIn = (typed: string): string =>
  halfWidth(typed)
    .trim()
    .replace(/[,、。]/, ".")
    .match(/^(\d+\.?|\d*\.\d\d?)$/)?.[0] ?? "";

/** Not the browser's own, which goes by the browser's language: in English it reads 2,5 as 25. */
export function NumberField({
  label,
  value,
  range: [min, max],
  fractions,
  onChange,
}: NumberFieldProps): JSX.Element {
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState<string | null>(null);
  const number = Number(value || Number.NaN);

  useLayoutEffect(() => {
    const isValid = number >= min && number <= max && (fractions || Number.isInteger(number));
    field.current?.setCustomValidity(
      isValid ? "" : t(fractions ? "field.number" : "field.whole_number", { min, max }),
    );
  });

  function onInput({ currentTarget: input }: JSX.TargetedEvent<HTMLInputElement>): void {
    setTyped(input.value);
    onChange(numberIn(input.value));
  }

  return (
    <label class="field">
      {label}
      <input
        ref={field}
        inputMode={fractions ? "decimal" : "numeric"}
        autocomplete="off"
        aria-required
        value={typed !== null && numberIn(typed) === value ? typed : value && formatNumber(number)}
        onInput={onInput}
      />
    </label>
  );
}
