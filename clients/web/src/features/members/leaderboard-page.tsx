import type { JSX } from "preact";
import { profilePath } from "../../lib/paths";
import { setParams, useParam } from "../../lib/router";
import type { Leader } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { ratingText } from "../../shared/words";
import { Choice } from "../../ui/fields";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { Table } from "../../ui/table";

export function LeaderboardPage(): JSX.Element {
  useTitle("Leaderboard");
  const who = useParam("show") === "bots" ? "bots" : "people";
  const [board] = useQuery({ type: "leaderboard", bots: who === "bots" }, "leaderboard");
  return (
    <div class="card stack sheet">
      <h1>Leaderboard</h1>
      <Choice
        legend="Show"
        value={who}
        choices={[
          ["people", "People"],
          ["bots", "Bots"],
        ]}
        onChange={(show) => setParams({ show: show === "bots" ? show : null })}
      />
      {board?.type === "error" && <ProblemNote problem={board} />}
      {board?.type === "leaderboard" &&
        (board.leaders.length > 0 ? (
          <Leaders leaders={board.leaders} />
        ) : (
          <p class="empty">{board.bots ? "No bot" : "Nobody"} has played a rated game yet.</p>
        ))}
      <p class="muted">
        A rating with a question mark is provisional, and gets its place after a dozen games or so.
      </p>
    </div>
  );
}

const Leaders = ({ leaders }: { leaders: Leader[] }): JSX.Element => (
  <Table>
    <thead>
      <tr>
        <th scope="col">#</th>
        <th scope="col">Name</th>
        <th scope="col">Rating</th>
        <th scope="col">
          <abbr title="Won, drawn, lost">W–D–L</abbr>
        </th>
      </tr>
    </thead>
    <tbody>
      {leaders.map(({ player, tally, online }, index) => (
        <tr key={player.id}>
          <td>{player.member?.provisional ? "–" : index + 1}</td>
          <th scope="row">
            <a href={profilePath(player.name)}>
              <bdi>{player.name}</bdi>
            </a>{" "}
            {online && <small>online</small>}
          </th>
          <td>
            <b>{player.member && ratingText(player.member)}</b>
          </td>
          <td>
            {tally.wins}–{tally.draws}–{tally.losses}
          </td>
        </tr>
      ))}
    </tbody>
  </Table>
);
