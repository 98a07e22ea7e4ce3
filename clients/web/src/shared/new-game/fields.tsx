import type { JSX } from "preact";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import type { Color } from "../../net/messages";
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
