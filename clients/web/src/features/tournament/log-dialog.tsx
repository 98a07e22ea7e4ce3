import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatMoment } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { facts, rich, t } from "../../i18n/t";
import type { Ruling, TournamentMessage } from "../../net/messages";
import { useQuery } from "../../net/use-query";
import { Dialog } from "../../ui/dialog";
import { ProblemNote } from "../../ui/submission";
import { roundInWords, scoreInWords } from "./words";

function Entry({ state, ruling }: { state: TournamentMessage; ruling: Ruling }): JSX.Element {
  const { kind, players, round = 0, board = 0, score, was, by, by_scorer } = ruling;
  const [name, other] = players.map((each) => <bdi key={each.id}>{shownName(each)}</bdi>);
  const values = { round, name, text: <bdi>{ruling.text}</bdi>, score: score && scoreInWords(score) };
  const author = by_scorer ? t("log.scorer", { name: by_scorer }) : by && shownName(by);
  return (
    <li>
      <div>
        <p>
          {rich(`log.${kind}`, values)}{" "}
          {facts(
            ruling.forfeit && t("tournament.forfeit"),
            was && t("log.was", { score: scoreInWords(was) }),
          )}
        </p>
        {board > 0 && (
          <p>
            {facts(roundInWords(state, round, board), t("tournament.board", { board }))} · {name} – {other}
          </p>
        )}
        <small>{facts(formatMoment(ruling.at), author)}</small>
      </div>
    </li>
  );
}

export function LogDialog({
  state,
  onClose,
}: {
  state: TournamentMessage;
  onClose: () => void;
}): JSX.Element {
  const [before, setBefore] = useState<number | null>(null);
  const [log, reload] = useQuery(
    { type: "tournament_log", tournament: state.tournament, before },
    "tournament_log",
  );
  useEffect(reload, [state]);
  const rulings = log?.type === "tournament_log" ? log.rulings : null;
  const oldest = rulings?.at(-1)?.number ?? 1;
  return (
    <Dialog title={t("tournament.log")} onClose={onClose}>
      {log?.type === "error" && <ProblemNote problem={log} />}
      {rulings?.length === 0 && <p class="empty">{t("log.empty")}</p>}
      <ul class="rows">
        {rulings?.map((ruling) => (
          <Entry key={ruling.number} state={state} ruling={ruling} />
        ))}
      </ul>
      <div class="buttons">
        {before && (
          <button type="button" onClick={() => setBefore(null)}>
            {t("tournament.newer")}
          </button>
        )}
        {oldest > 1 && (
          <button type="button" onClick={() => setBefore(oldest)}>
            {t("tournament.older")}
          </button>
        )}
      </div>
    </Dialog>
  );
}
