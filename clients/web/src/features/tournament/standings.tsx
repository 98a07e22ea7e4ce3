import type { JSX } from "preact";
import { connection } from "../../net/connection";
import type { Player, TournamentMessage } from "../../net/messages";
import { Nameplate } from "../../shared/player/nameplate";
import { Icon } from "../../ui/icon";
import { request } from "../../ui/notices";
import { Table } from "../../ui/table";
import { halves } from "./words";

interface StandingsProps {
  state: TournamentMessage;
  /** Given for the director, who gets buttons to withdraw and reinstate players. */
  onWithdraw?: (player: Player) => void;
  /** Shows only these places, counted from 0. */
  range?: [from: number, to: number];
}

export function Standings({ state, onWithdraw, range = [0, Infinity] }: StandingsProps): JSX.Element {
  const started = state.round > 0;
  if (state.standings.length === 0) return <p class="empty">Nobody has entered yet.</p>;
  return (
    <Table>
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col">Name</th>
          {started && (
            <>
              <th scope="col">Points</th>
              <th scope="col">
                <abbr title="Brightwell quotient">BQ</abbr>
              </th>
              <th scope="col" class="discs">
                Discs
              </th>
            </>
          )}
          {onWithdraw && (
            <th scope="col">
              <span class="unseen">Withdraw</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {state.standings
          .slice(...range)
          .map(({ rank, player, in_person, withdrawn, points, quotient, discs, rating }, index) => (
            <tr key={player.id} class={player.id === connection.session.value.player?.id ? "own" : undefined}>
              <td>{started ? rank : range[0] + index + 1}</td>
              <th scope="row">
                <Nameplate player={player} />{" "}
                <small class="remarks">
                  {withdrawn ? "withdrawn " : in_person && !state.settings.over_the_board && "in person "}
                  {rating !== null && rating !== player.member?.rating && (
                    <span class="seed">seeded at {rating}</span>
                  )}
                </small>
              </th>
              {started && (
                <>
                  <td>
                    <b>{halves(points)}</b>
                  </td>
                  <td>{halves(quotient)}</td>
                  <td class="discs">{discs}</td>
                </>
              )}
              {onWithdraw && (
                <td class="tool">
                  {withdrawn && (in_person || player.member) && (
                    <button
                      type="button"
                      class="quiet"
                      aria-label={`Bring back ${player.name}`}
                      onClick={() =>
                        request({
                          type: "add_entrants",
                          tournament: state.tournament,
                          entrants: [{ name: (in_person ? "" : "@") + player.name }],
                          reinstate: true,
                        })
                      }
                    >
                      <Icon name="undo" />
                    </button>
                  )}
                  {!withdrawn && (
                    <button
                      type="button"
                      class="quiet"
                      aria-label={`Withdraw ${player.name}`}
                      onClick={() => onWithdraw(player)}
                    >
                      <Icon name="close" />
                    </button>
                  )}
                </td>
              )}
            </tr>
          ))}
      </tbody>
    </Table>
  );
}
