import type { JSX } from "preact";
import { tournamentPath } from "../../lib/paths";
import type { TournamentMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { Nameplate } from "../../shared/player/nameplate";
import { Icon } from "../../ui/icon";
import { request } from "../../ui/notices";

/** The members who have been invited to a tournament, and have not answered. */
export function Invited({
  state,
  directs,
}: {
  state: TournamentMessage;
  directs: boolean;
}): JSX.Element | null {
  if (state.invited.length === 0) return null;
  return (
    <>
      <h2>Invited</h2>
      <ul class="rows" aria-label="Invited">
        {state.invited.map((player) => (
          <li key={player.id}>
            <p class="who">
              <Nameplate player={player} />
            </p>
            {directs && (
              <button
                type="button"
                class="quiet"
                aria-label={`Withdraw the invitation of ${player.name}`}
                onClick={() => request({ type: "withdraw", tournament: state.tournament, player: player.id })}
              >
                <Icon name="close" />
              </button>
            )}
          </li>
        ))}
      </ul>
    </>
  );
}

/** The viewer's newest invitation to a tournament, for the home page. */
export function OwnInvitations(): JSX.Element | null {
  const [found] = useQuery({ type: "list_tournaments" }, "tournaments");
  const [newest, ...others] = found?.type === "tournaments" ? found.invited : [];
  if (!newest) return null;
  return (
    <div class="card wide">
      <p>
        <bdi>{newest.director.name}</bdi> invites you to{" "}
        <a href={tournamentPath(newest.tournament)}>
          <bdi>{newest.name}</bdi>
        </a>
        . {others.length > 0 && <a href="/tournaments">See all {others.length + 1} invitations</a>}
      </p>
    </div>
  );
}
