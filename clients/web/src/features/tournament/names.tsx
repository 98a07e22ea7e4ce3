import type { JSX } from "preact";
import { compareNames } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { rich } from "../../i18n/t";
import type { TournamentMessage } from "../../net/messages";

export function namesIn({ standings }: TournamentMessage): (id: string) => string {
  const names = new Map(standings.map(({ player }) => [player.id, shownName(player)]));
  return (id) => names.get(id) ?? "";
}

export const Byes = ({ names }: { names: string[] }): JSX.Element => (
  <>
    {[...names].sort(compareNames).map((name, index) => (
      <p key={index} class="muted">
        {rich("tournament.bye", { name: <bdi>{name}</bdi> })}
      </p>
    ))}
  </>
);
