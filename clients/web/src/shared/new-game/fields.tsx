import type { JSX } from "preact";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import type { Color, TimeControl } from "../../net/messages";
import { Chip, Choice } from "../../ui/fields";

export const colorChoice = <T extends Color | "random">(color: T): [T, JSX.Element] => [
  color,
  <>
    <Chip color={color} /> {color === "random" ? t("setup.random") : colorName(color)}
  </>,
];

interface FirstMoveChoiceProps {
  legend?: string;
  value: Color;
  onChange: (first: Color) => void;
}

export function FirstMoveChoice({
  legend = t("terms.first_move"),
  value,
  onChange,
}: FirstMoveChoiceProps): JSX.Element {
  return (
    <Choice
      legend={legend}
      value={value}
      choices={(["white", "black"] as const).map(colorChoice)}
      onChange={onChange}
    />
  );
}

/** From what was typed: minutes for each player, and seconds added a move. */
export const timeControlOf = (minutes: string, increment: string): TimeControl => ({
  initial_ms: Math.round(Number(minutes) * 60) * 1000,
  increment_ms: Number(increment) * 1000,
});
