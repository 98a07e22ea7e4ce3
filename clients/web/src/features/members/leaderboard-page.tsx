import type { JSX } from "preact";
import { rich, t } from "../../i18n/t";
import { profilePath } from "../../lib/paths";
import { setParams, useParam } from "../../lib/router";
import type { Leader } from "../../net/messages";
import { hasLeague, isOn } from "../../net/site";
import { useQuery } from "../../net/use-query";
import { tallyText } from "../../shared/tally";
import { ratingIn, ratingText } from "../../shared/words";
import { Choice } from "../../ui/fields";
import { useTitle } from "../../ui/page";
import { ProblemNote } from "../../ui/submission";
import { Table } from "../../ui/table";

export function LeaderboardPage(): JSX.Element {
  useTitle(t("site.leaderboard"));
  const who = useParam("show") === "bots" ? "bots" : "people";
  const wanted = useParam("pace");
  const pace = wanted === "slow" || wanted === "boards" ? wanted : "live";
  const [board] = useQuery(
    { type: "leaderboard", bots: who === "bots", slow: pace === "slow", over_the_board: pace === "boards" },
    "leaderboard",
  );
  return (
    <div class="stack sheet">
      <h1>{t("site.leaderboard")}</h1>
      <div class="card stack">
        <Choice
          legend={t("members.pace")}
          value={pace}
          choices={[
            ["live", t("members.live")],
            ["slow", t("members.slow")],
            ...(isOn("tournaments") ? [["boards", t("members.real_boards")] as const] : []),
          ]}
          onChange={(chosen) => setParams({ pace: chosen === "live" ? null : chosen })}
        />
        <Choice
          legend={t("members.show")}
          value={who}
          choices={[
            ["people", t("members.people")],
            ["bots", t("members.bots")],
          ]}
          onChange={(show) => setParams({ show: show === "bots" ? show : null })}
        />
        {board?.type === "error" && <ProblemNote problem={board} />}
        {board?.type === "leaderboard" &&
          (board.leaders.length > 0 ? (
            <Leaders leaders={board.leaders} slow={board.slow} />
          ) : (
            <p class="empty">
              {t(
                board.over_the_board
                  ? "members.no_rated_boards"
                  : board.slow
                    ? "members.no_rated_slow"
                    : board.bots
                      ? "members.no_rated_bot"
                      : "members.no_rated_person",
              )}
            </p>
          ))}
        <p class="muted">{t("members.provisional_text")}</p>
        {who === "bots" && hasLeague() && <p>{rich("members.league", { league: "/league" })}</p>}
      </div>
    </div>
  );
}

const Leaders = ({ leaders, slow }: { leaders: Leader[]; slow?: boolean }): JSX.Element => (
  <Table>
    <thead>
      <tr>
        <th scope="col">#</th>
        <th scope="col">{t("field.name")}</th>
        <th scope="col">{t("name.rating_column")}</th>
        <th scope="col">
          <abbr title={t("members.tally_in_full")}>{t("members.tally")}</abbr>
        </th>
      </tr>
    </thead>
    <tbody>
      {leaders.map(({ player, tally, online, rank, over_the_board: real }) => (
        <tr key={player.id}>
          <td>{rank}</td>
          <th scope="row">
            <a href={profilePath(player.name)}>
              <bdi>{player.name}</bdi>
            </a>{" "}
            {online && <small>{t("members.online")}</small>}
          </th>
          <td>
            <b>{player.member && ratingText(real ?? ratingIn(player.member, slow))}</b>
          </td>
          <td>{tallyText(tally)}</td>
        </tr>
      ))}
    </tbody>
  </Table>
);
