import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { facts, t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Counts, Pairing, TournamentMessage } from "../../net/messages";
import { NumberField } from "../../ui/number-field";
import { useSubmission } from "../../ui/submission";
import { namesIn } from "./names";
import { usePairings, useShownRound } from "./use-tournament";
import { otherSide, roundInWords } from "./words";

interface ReportProps {
  state: TournamentMessage;
  round: number;
  pairing: Pairing;
  player: string;
  linkKey?: string | null;
}

/** A player's own real board, at which they report their score or agree with the one that is given. */
function Report({ state, round, pairing, player, linkKey }: ReportProps): JSX.Element {
  const { board, score, reports } = pairing;
  const [color, other] =
    pairing.black === player ? (["black", "white"] as const) : (["white", "black"] as const);
  const name = namesIn(state)(pairing[other]);
  const [own, setOwn] = useState("");
  const send = (given: Counts): ReturnType<typeof connection.attempt> =>
    connection.attempt({
      type: "report_result",
      tournament: state.tournament,
      round,
      board,
      score: given,
      key: linkKey,
    });
  const { onSubmit, run, problem } = useSubmission(() => {
    const black = Number(color === "black" ? own : otherSide(own));
    return send({ black, white: 64 - black });
  });
  const sides = (given: Counts): { own: number; theirs: number; name: string } => ({
    own: given[color],
    theirs: given[other],
    name,
  });
  const [mine, theirs] = [reports?.[color], reports?.[other]];
  const offered = score ?? theirs;
  const canAgree =
    offered &&
    offered.black + offered.white === 64 &&
    offered.black !== mine?.black &&
    (!score || state.settings.terms.rated);

  return (
    <form class="stack" onSubmit={onSubmit}>
      <p>
        <b>{facts(roundInWords(state, round, board), t("tournament.board", { board }))}</b>
        <br />
        {t(`scoring.you_play.${color}`, { name })}
      </p>
      <div role="status">
        {score && <p>{t("scoring.result", sides(score))}</p>}
        {!score && mine && <p>{t("scoring.you_reported", sides(mine))}</p>}
        {!score && theirs && <p>{t("scoring.they_reported", sides(theirs))}</p>}
        {mine && offered && mine.black !== offered.black && <p class="note">{t("scoring.differs")}</p>}
      </div>
      {canAgree && (
        <button type="button" class={mine ? undefined : "primary"} onClick={() => run(() => send(offered))}>
          {t("scoring.agree", sides(offered))}
        </button>
      )}
      {!score && (
        <>
          <div class="inline-form">
            <NumberField label={t("scoring.your_discs")} range={[0, 64]} value={own} onChange={setOwn} />
            <NumberField
              label={t("scoring.their_discs")}
              range={[0, 64]}
              value={otherSide(own)}
              onChange={(discs) => setOwn(otherSide(discs))}
            />
            <button type="submit">{t("scoring.report")}</button>
          </div>
          <small class="muted">{t("scoring.report_text")}</small>
        </>
      )}
      {problem}
    </form>
  );
}

/** For the present round, or the earlier one that the page's address names. */
export function OwnReport({
  state,
  player,
  linkKey,
}: Omit<ReportProps, "round" | "pairing">): JSX.Element | null {
  const round = useShownRound(state);
  const pairing = usePairings(state, round)?.boards.find(
    ({ black, white, game }) => !game && (black === player || white === player),
  );
  return pairing ? (
    <Report key={`${round} ${pairing.black}`} {...{ state, round, pairing, player, linkKey }} />
  ) : null;
}
