import type { JSX } from "preact";
import { shownName } from "../../i18n/names";
import { facts, t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Player, TournamentMessage } from "../../net/messages";
import { Nameplate } from "../../shared/player/nameplate";
import { isSlow } from "../../shared/slow";
import { ratingIn } from "../../shared/words";
import { Icon } from "../../ui/icon";
import { request } from "../../ui/notices";
import { Table } from "../../ui/table";
import { inOrderOfNames } from "./names";
import { halves } from "./words";
import "./tournament.lazy.css";

interface StandingsProps {
  state: TournamentMessage;
  /** Given for the director, who gets buttons to withdraw and reinstate players. */
  onWithdraw?: (player: Player) => void;
  /** The same for a button that opens a player's details. */
  onEdit?: (player: string) => void;
  /** Shows only these places, counted from 0. */
  range?: [from: number, to: number];
}

export function Standings({ state, onWithdraw, onEdit, range = [0, Infinity] }: StandingsProps): JSX.Element {
  const started = state.round > 0;
  const { tournament } = state;
  const checksIn = state.status === "waiting" && state.settings.check_in;
  const slow = isSlow(state.settings.terms);
  if (state.standings.length === 0) return <p class="empty">{t("tournament.nobody")}</p>;
  return (
    <Table>
      <thead>
        <tr>
          <th scope="col">#</th>
          <th scope="col">{t("field.name")}</th>
          {started && (
            <>
              <th scope="col">{t("tournament.points")}</th>
              <th scope="col">
                <abbr title={t("tournament.quotient_in_full")}>{t("tournament.quotient")}</abbr>
              </th>
              <th scope="col" class="discs">
                {t("tournament.discs")}
              </th>
            </>
          )}
          {checksIn && <th scope="col">{t("tournament.here")}</th>}
          {onEdit && (
            <th scope="col">
              <span class="unseen">{t("tournament.change")}</span>
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {(checksIn ? inOrderOfNames(state) : state.standings)
          .slice(...range)
          .map(({ rank, player, in_person, withdrawn, points, quotient, discs, rating, ...more }, index) => (
            <tr key={player.id} class={player.id === connection.session.value.player?.id ? "own" : undefined}>
              <td>{started ? rank : range[0] + index + 1}</td>
              <th scope="row">
                <Nameplate player={player} slow={slow} />{" "}
                <small class="remarks">
                  {facts(
                    withdrawn
                      ? t("tournament.withdrawn")
                      : in_person && !state.settings.over_the_board && t("tournament.in_person"),
                    more.sits_out?.includes(state.round + 1) &&
                      t("tournament.sits_out", { round: state.round + 1 }),
                  )}{" "}
                  <bdi class="seed">
                    {facts(
                      !started && !!more.wof_id && `${more.wof_id}`,
                      more.country,
                      !started && more.club,
                      rating !== null &&
                        rating !== (player.member && ratingIn(player.member, slow).rating) &&
                        t("tournament.seeded_at", { rating }),
                    )}
                  </bdi>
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
              {checksIn && (
                <td>
                  <input
                    type="checkbox"
                    aria-label={t("tournament.is_here", { name: shownName(player) })}
                    disabled={!onEdit}
                    checked={!!more.checked_in}
                    onChange={({ currentTarget: box }) => {
                      // It shows what the server has, so that a refusal leaves it as it was.
                      box.checked = !!more.checked_in;
                      request({
                        type: "edit_entrant",
                        tournament,
                        player: player.id,
                        checked_in: !more.checked_in,
                      });
                    }}
                  />
                </td>
              )}
              {onEdit && (
                <td class="tool">
                  <button
                    type="button"
                    class="quiet"
                    aria-label={t("tournament.edit_name", { name: shownName(player) })}
                    onClick={() => onEdit(player.id)}
                  >
                    <Icon name="pencil" />
                  </button>
                  {onWithdraw && withdrawn && (in_person || player.member) && (
                    <button
                      type="button"
                      class="quiet"
                      aria-label={t("tournament.reinstate", { name: shownName(player) })}
                      onClick={() =>
                        request({
                          tournament,
                          reinstate: true,
                          ...(in_person
                            ? { type: "edit_entrant", player: player.id }
                            : { type: "add_entrants", entrants: [{ name: `@${player.name}` }] }),
                        })
                      }
                    >
                      <Icon name="undo" />
                    </button>
                  )}
                  {onWithdraw && !withdrawn && (
                    <button
                      type="button"
                      class="quiet"
                      aria-label={t("tournament.withdraw_name", { name: shownName(player) })}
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
