import type { JSX } from "preact";
import { compareNames } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { rich } from "../../i18n/t";
import type { Placing, TournamentMessage } from "../../net/messages";

export function namesIn({ standings }: TournamentMessage): (id: string) => string {
  const names = new Map(standings.map(({ player }) => [player.id, shownName(player)]));
  return (id) => names.get(id) ?? "";
}

/** The family name first, where it is known, so that a list can be searched by eye. */
export function listedName({ player, family_name, given_name }: Placing): string {
  const name = shownName(player);
  const spoken = `${given_name} ${family_name}`;
  // A name that is too long has been cut.
  return family_name && (name.startsWith(spoken) || spoken.startsWith(name))
    ? `${family_name}, ${given_name}${name.slice(spoken.length)}`
    : name;
}

export const inOrderOfNames = ({ standings }: TournamentMessage): Placing[] =>
  [...standings].sort((one, other) => compareNames(listedName(one), listedName(other)));

export const Byes = ({ names }: { names: string[] }): JSX.Element => (
  <>
    {[...names].sort(compareNames).map((name, index) => (
      <p key={index} class="muted">
        {rich("tournament.bye", { name: <bdi>{name}</bdi> })}
      </p>
    ))}
  </>
);
