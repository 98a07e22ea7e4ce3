import type { JSX } from "preact";
import { compareNames } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { rich } from "../../i18n/t";
import type { Placing, Player, TournamentMessage } from "../../net/messages";

/** An arena's standings are only its first, so it names those at its boards apart. */
export const playersIn = ({ standings, arena }: TournamentMessage): Player[] =>
  arena?.players ?? standings.map(({ player }) => player);

export function namesIn(state: TournamentMessage): (id: string) => string {
  const names = new Map(playersIn(state).map((player) => [player.id, shownName(player)]));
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
