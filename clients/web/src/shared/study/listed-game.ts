// A game of the library or of this site, as lists show it.
import { shownName } from "../../i18n/names";
import { facts } from "../../i18n/t";
import type { Color, ListedGame } from "../../net/messages";

/** The names that this site gives are put into the viewer's language. The computer's id is its level. */
export function listedName(listed: ListedGame, color: Color): string | null {
  const name = listed[color];
  const level = name?.match(/^Computer, level (\d)$/)?.[1];
  return listed.game && name ? shownName({ id: `0${level}`, name }) : name;
}

export const eventAndYear = ({ event, year }: ListedGame): string =>
  facts(event, year !== null && !event?.includes(`${year}`) && `${year}`);
