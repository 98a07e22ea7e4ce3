import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { catalogue, loadParts } from "../../i18n/catalogue";
import { rich } from "../../i18n/t";
import { openingName } from "../words";

export function OpeningName({ name }: { name?: string | null }): JSX.Element | null {
  // Without those words, the opening merely goes unnamed.
  useEffect(() => void (name && loadParts("opening").catch(() => {})), [name]);
  if (!name || !catalogue.value.parts.includes("opening")) return null;
  return <p class="opening muted">{rich("game.opening", { name: openingName(name) })}</p>;
}
