import type { JSX } from "preact";
import { opponent } from "../../../board/rules";
import { colorName } from "../../../board/words";
import { shownName } from "../../../i18n/names";
import { facts, rich, t } from "../../../i18n/t";
import { gamePath, profilePath } from "../../../lib/paths";
import { connection } from "../../../net/connection";
import type { Player, ScorecardLine, TournamentMessage } from "../../../net/messages";
import { useQuery } from "../../../net/use-query";
import { confirm } from "../../../ui/confirm";
import { Dialog } from "../../../ui/dialog";
import { Chip } from "../../../ui/fields";
import { request } from "../../../ui/notices";
import { ProblemNote } from "../../../ui/submission";

const REFRESH_MS = 5000;

function outcomeOf({ games, points }: ScorecardLine, isLeague: boolean): string {
  if (points === null) return games.some(({ score }) => !score) ? "" : t("scorecard.not_counted");
  if (!isLeague) return t("scorecard.earned", { count: points });
  const lead = games.reduce(
    (sum, { color, score }) => sum + (score ? score[color] - score[opponent(color)] : 0),
    0,
  );
  return t(lead > 0 ? "scorecard.won" : lead < 0 ? "scorecard.lost" : "scorecard.drawn");
}

const Line = ({ line, isLeague }: { line: ScorecardLine; isLeague: boolean }): JSX.Element => (
  <li>
    <p class="who">
      <bdi>{shownName(line.opponent)}</bdi>
      <small>{outcomeOf(line, isLeague)}</small>
    </p>
    {line.games.map(({ game, color, score }) => (
      <a key={game} href={gamePath(game)}>
        <Chip color={color} /> <span class="unseen">{colorName(color)}</span>{" "}
        {score ? `${score[color]}–${score[opponent(color)]}` : t("scorecard.no_result")}
      </a>
    ))}
  </li>
);

interface ScorecardDialogProps {
  state: TournamentMessage;
  player: Player;
  directs: boolean;
  onClose: () => void;
}

/** One player's last pairings. A director disqualifies them here. */
export function ScorecardDialog({ state, player, directs, onClose }: ScorecardDialogProps): JSX.Element {
  const { tournament, settings } = state;
  const [answer] = useQuery({ type: "scorecard", tournament, player: player.id }, "scorecard", REFRESH_MS);
  const card = answer?.type === "scorecard" ? answer : null;
  const score = card?.placing.arena;
  const isLeague = settings.system === "league";
  const name = shownName(player);
  // A director who names themself would only pause.
  const mayDisqualify = directs && player.id !== connection.session.value.player?.id;

  async function disqualify(): Promise<void> {
    const question = {
      title: t("scorecard.disqualify_question"),
      text: rich("scorecard.disqualify_text", { name: <bdi>{name}</bdi> }),
      action: t("scorecard.disqualify"),
    };
    if ((await confirm(question)) && (await request({ type: "withdraw", tournament, player: player.id })))
      onClose();
  }

  return (
    <Dialog title={name} onClose={onClose}>
      {answer?.type === "error" && <ProblemNote problem={answer} />}
      {score && card.pairings.length > 0 && (
        <p>
          {facts(
            t("arena.tally", score.tally),
            !isLeague && score.performance > 0 && t("scorecard.performance", { rating: score.performance }),
          )}
        </p>
      )}
      {card?.pairings.length === 0 && <p class="empty">{t("scorecard.no_games")}</p>}
      <ul class="rows scorecard">
        {card?.pairings.map((line, index) => (
          <Line key={line.games[0]?.game ?? index} line={line} isLeague={isLeague} />
        ))}
      </ul>
      {(player.member || mayDisqualify) && (
        <div class="buttons">
          {player.member && (
            <a class="button" href={profilePath(player.name)}>
              {t("scorecard.profile")}
            </a>
          )}
          {mayDisqualify && (
            <button type="button" aria-haspopup="dialog" onClick={disqualify}>
              {t("scorecard.disqualify")}
            </button>
          )}
        </div>
      )}
    </Dialog>
  );
}
