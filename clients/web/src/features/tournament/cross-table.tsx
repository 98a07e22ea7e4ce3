import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { sentences, t } from "../../i18n/t";
import { connection, type Refusal } from "../../net/connection";
import type { Pairings, TournamentMessage } from "../../net/messages";
import { ProblemNote } from "../../ui/submission";
import { bothGames, firstGames, otherGame } from "./paired";
import { halves } from "./words";

/** As many as fit across a page. */
const ROUNDS_A_TABLE = 16;

/** Every round's pairings, fetched anew whenever the standings change. */
function useAllRounds({
  tournament,
  round: last,
  standings,
}: TournamentMessage): Pairings[] | Refusal | null {
  const [rounds, setRounds] = useState<Pairings[] | Refusal | null>(null);
  useEffect(() => {
    let isCurrent = true;
    async function fetchAll(): Promise<void> {
      const all: Pairings[] = [];
      while (isCurrent && all.length < last) {
        const answer = await connection.query({ type: "round", tournament, round: all.length + 1 }, "round");
        if (answer.type === "round") all.push(answer.pairings);
        else if (answer.retry_after_ms)
          await new Promise((resume) => setTimeout(resume, answer.retry_after_ms));
        else return setRounds(answer);
      }
      if (isCurrent) setRounds(all);
    }
    fetchAll();
    return () => {
      isCurrent = false;
    };
  }, [last, JSON.stringify(standings), connection.session.value.status]);
  return rounds;
}

/** What each player did in a round: above, the outcome and their discs; below, their colour and the opponent's line. */
function cellsOf({ boards, byes }: Pairings, lineOf: Map<string, number>): Map<string, JSX.Element> {
  const cells = new Map(byes.map((player) => [player, <small key={player}>{t("paper.bye")}</small>]));
  for (const { score, forfeit, no_discs, ...players } of boards) {
    for (const [color, other] of [
      ["black", "white"],
      ["white", "black"],
    ] as const) {
      const lead = score && score[color] + score[other] > 0 ? Math.sign(score[color] - score[other]) : -1;
      cells.set(
        players[color],
        <>
          <b>
            {score &&
              `${"−=+"[lead + 1]}${no_discs ? "" : forfeit || score.black + score.white === 0 ? "F" : score[color]}`}
          </b>
          <small>{`${color === "black" ? "●" : "○"} ${lineOf.get(players[other])}`}</small>
        </>,
      );
    }
  }
  return cells;
}

/** Pairings of two games, each with the colours of its first and the discs of both. */
const asOneGame = ({ boards, byes }: Pairings): Pairings => ({
  byes,
  boards: firstGames(boards).map((first) => ({
    ...first,
    score: bothGames(boards, first),
    forfeit: first.forfeit && !!otherGame(boards, first)?.forfeit,
  })),
});

export function CrossTable({ state }: { state: TournamentMessage }): JSX.Element | null {
  const rounds = useAllRounds(state);
  if (!Array.isArray(rounds)) return <ProblemNote problem={rounds} />;
  const lineOf = new Map(state.standings.map(({ player }, index) => [player.id, index + 1]));
  const isPaired = state.settings.games_per_pairing === 2;
  const last = state.settings.rounds;
  const columns = rounds.map((pairings, index) => ({
    title: index < last ? `${index + 1}` : t("paper.final_column", { number: index + 1 - last }),
    cells: cellsOf(isPaired ? asOneGame(pairings) : pairings, lineOf),
  }));
  const tables = Array.from({ length: Math.ceil(columns.length / ROUNDS_A_TABLE) }, (_, index) =>
    columns.slice(index * ROUNDS_A_TABLE, (index + 1) * ROUNDS_A_TABLE),
  );
  return (
    <>
      <p>
        <small>{sentences(t("paper.cross_key"), isPaired && t("paper.cross_paired"))}</small>
      </p>
      {tables.map((table, number) => (
        <table key={number}>
          <thead>
            <tr>
              <th scope="col" class="figure">
                #
              </th>
              <th scope="col">{t("field.name")}</th>
              {[...table.map(({ title }) => title), t("tournament.points"), t("tournament.quotient")].map(
                (title) => (
                  <th scope="col" class="figure" key={title}>
                    {title}
                  </th>
                ),
              )}
            </tr>
          </thead>
          <tbody>
            {state.standings.map(({ player, points, quotient }, index) => (
              <tr key={player.id}>
                <td class="figure">{index + 1}</td>
                <th scope="row">
                  <bdi>{shownName(player)}</bdi>
                </th>
                {table.map(({ title, cells }) => (
                  <td class="figure" key={title}>
                    {cells.get(player.id)}
                  </td>
                ))}
                <td class="figure">
                  <b>{halves(points)}</b>
                </td>
                <td class="figure">{halves(quotient)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </>
  );
}
