import type { JSX } from "preact";
import { colorName } from "../../board/words";
import type { Color } from "../../net/messages";
import { Chip } from "../../ui/fields";

export const colorChoice = <T extends Color | "random">(color: T): [T, JSX.Element] => [
  color,
  <>
    <Chip color={color} /> {color === "random" ? "Random" : colorName(color)}
  </>,
];
