import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { setParams } from "../../lib/router";
import { connection } from "../../net/connection";
import type { Color, Pairing, TournamentMessage } from "../../net/messages";
import { isSlow } from "../../shared/slow";
import { Chip } from "../../ui/fields";
import { Icon } from "../../ui/icon";
import { lazy } from "../../ui/lazy";
import { Table } from "../../ui/table";
import { Byes, namesIn } from "./names";
import { bothGames, inPairs, otherGame } from "./paired";
import { boardPath, usePairings, useShownRound, usualRound } from "./use-tournament";
import { roundInWords, scoreInWords } from "./words";
import "./tournament.lazy.css";

const ResultDialog = lazy(async () => (await import("./result-dialog")).ResultDialog, "ruling");

interface RoundsProps {
  state: TournamentMessage;
  directs: boolean;
  /** Of a scorer who may relay moves. */
  relayKey?: string | null;
}

/** The pairings and results of the present round, or of an earlier one. */
export function Rounds({ state, directs, relayKey }: RoundsProps): JSX.Element {
  // The round is kept too, in case the next one starts while the dialog is open.
  const [editing, setEditing] = useState<{ round: number; pairing: Pairing } | null>(null);
  const round = useShownRound(state);
  const pairings = usePairings(state, round);
  const boards = pairings?.boards ?? [];
  const isPaired = state.settings.games_per_pairing === 2;
  const nameOf = namesIn(state);
  const me = connection.session.value.player?.id;
  const own = new Set(
    state.standings
      .filter(({ player }) => (player.member?.owner ?? player.id) === me)
      .map(({ player }) => player.id),
  );

  const step = (to: number, label: string): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      disabled={to < 1 || to > state.round}
      onClick={() => setParams({ round: to === usualRound(state) ? null : to })}
    >
      <Icon name={to < round ? "previous" : "next"} />
    </button>
  );

  function row(pairing: Pairing): JSX.Element {
    const { board, black, white, game, score, moves, reports, draw_goes_to } = pairing;
    const underWay = t(isSlow(state.settings.terms) ? "tournament.under_way" : "tournament.live");
    const open = game || moves ? underWay : relayKey ? t("tournament.relay") : "–";
    const result = score ? scoreInWords(score, pairing.no_discs) : open;
    const link = game
      ? gamePath(game)
      : (moves || relayKey) && boardPath(state, round, board) + (relayKey ? `#${relayKey}` : "");
    const isDisputed =
      new Set([score, reports?.black, reports?.white].flatMap((each) => each?.black ?? [])).size > 1;
    const name = (color: Color, lead: number): JSX.Element => (
      <>
        <Chip color={color} /> <bdi class={lead > 0 ? "winner" : undefined}>{nameOf(pairing[color])}</bdi>
      </>
    );
    const isOwnRated = game !== null && state.settings.terms.rated && (own.has(black) || own.has(white));
    const hasReturn = !pairing.return_of && otherGame(boards, pairing);
    const decider = isPaired ? bothGames(boards, pairing) : score;
    const lead = decider ? decider.black - decider.white : 0;
    return (
      <tr key={board} class={`${black === me || white === me ? "own" : ""} ${hasReturn ? "first-game" : ""}`}>
        <th scope="row">{board}</th>
        <td>{name("black", lead)}</td>
        <td class="result">
          {link ? (
            <a class={score ? undefined : "under-way"} href={link}>
              {result}
            </a>
          ) : (
            result
          )}
          {pairing.return_of && (
            <small>
              {decider
                ? t("tournament.in_all", { score: scoreInWords(decider) })
                : t("tournament.second_game")}
            </small>
          )}
          {pairing.forfeit && <small>{t("tournament.forfeit")}</small>}
          {pairing.unconfirmed && <small>{t("tournament.unconfirmed")}</small>}
          {isDisputed && <small>{t("tournament.disputed")}</small>}
          {draw_goes_to && (!score || lead === 0) && <small>{t(`tournament.draw_to.${draw_goes_to}`)}</small>}
        </td>
        <td class="second">{name("white", -lead)}</td>
        {directs && (
          <td class="tool">
            <button
              type="button"
              class="quiet"
              disabled={isOwnRated}
              title={isOwnRated ? t("tournament.own_rated_game") : undefined}
              aria-label={t("tournament.result_of", { board })}
              onClick={() => setEditing({ round, pairing })}
            >
              <Icon name="pencil" />
            </button>
          </td>
        )}
      </tr>
    );
  }

  return (
    <section class="card stack" aria-label={t("tournament.pairings")}>
      <div class="round-head" data-repeats>
        <h2>
          {roundInWords(state, round)} {state.settings.all_at_once && <small>/ {state.round}</small>}
        </h2>
        {step(round - 1, t("tournament.earlier_round"))}
        {step(round + 1, t("tournament.later_round"))}
      </div>
      {pairings && (
        <Table kind="pairings">
          <thead>
            <tr>
              <th scope="col">#</th>
              <th scope="col">
                <Chip color="black" /> {t("color.black")}
              </th>
              <th scope="col" class="result">
                {t("tournament.score")}
              </th>
              <th scope="col" class="second">
                {t("color.white")} <Chip color="white" />
              </th>
              {directs && (
                <th scope="col">
                  <span class="unseen">{t("tournament.change")}</span>
                </th>
              )}
            </tr>
          </thead>
          <tbody>{inPairs(boards).map(row)}</tbody>
        </Table>
      )}
      {pairings && <Byes names={pairings.byes.map(nameOf)} />}
      {editing && (
        <ResultDialog state={state} {...editing} nameOf={nameOf} onClose={() => setEditing(null)} />
      )}
    </section>
  );
}
