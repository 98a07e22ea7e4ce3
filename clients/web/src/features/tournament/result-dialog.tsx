import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { sentences, t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { Pairing, RestartBoardRequest, SetResultRequest, TournamentMessage } from "../../net/messages";
import { explained, type Problem } from "../../net/problems";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { Switch } from "../../ui/fields";
import { NumberField } from "../../ui/number-field";
import { useSubmission } from "../../ui/submission";
import { boardPath, usePairings } from "./use-tournament";
import { otherSide } from "./words";

interface ResultDialogProps {
  state: TournamentMessage;
  round: number;
  pairing: Pairing;
  nameOf: (id: string) => string;
  onClose: () => void;
}

export function ResultDialog({ state, round, pairing, nameOf, onClose }: ResultDialogProps): JSX.Element {
  // The board as the director has seen it. The server refuses a ruling on one that has changed since.
  const [seen, setSeen] = useState(pairing);
  const [black, setBlack] = useState(
    pairing.score && pairing.score.black + pairing.score.white > 0 ? `${pairing.score.black}` : "",
  );
  const [forfeit, setForfeit] = useState(pairing.forfeit);
  const present = usePairings(state, round)?.boards.find((each) => each.board === pairing.board) ?? seen;
  const { board, game, score } = present;
  const hasChanged = JSON.stringify([game, score]) !== JSON.stringify([pairing.game, pairing.score]);
  const isWipeout = black === "0" || black === "64";
  const where = { tournament: state.tournament, round, board, seen: { game: seen.game, score: seen.score } };

  async function rule(ruling: SetResultRequest | RestartBoardRequest): Promise<Problem | null> {
    const refusal = await connection.attempt(ruling);
    if (!refusal) onClose();
    if (
      refusal &&
      ["moves_end_otherwise", "finalists_would_differ"].includes(refusal.reason) &&
      ruling.type === "set_result"
    ) {
      const text = await explained(refusal);
      const sure = await confirm({
        title: t("ruling.anyway_question"),
        text,
        action: t("ruling.save_result"),
      });
      return sure ? rule({ ...ruling, anyway: true }) : null;
    }
    if (refusal?.reason !== "board_changed") return refusal;
    setSeen(present);
    return {
      words: () => t("ruling.board_changed"),
    };
  }

  const { onSubmit, run, problem } = useSubmission(() =>
    rule({
      type: "set_result",
      ...where,
      score: { black: Number(black), white: 64 - Number(black) },
      forfeit: isWipeout && forfeit,
    }),
  );

  async function neitherCame(): Promise<Problem | null> {
    const text = sentences(
      t(game && !score ? "ruling.absent_aborts" : "ruling.absent_text"),
      t("ruling.absent_twice"),
    );
    const sure = await confirm({
      title: t("ruling.absent_question"),
      text,
      action: t("ruling.score_nothing"),
    });
    return sure ? rule({ type: "set_result", ...where, score: { black: 0, white: 0 } }) : null;
  }

  async function restart(): Promise<Problem | null> {
    const text = t(
      !game ? "ruling.restart_clears" : score ? "ruling.restart_erases" : "ruling.restart_aborts",
    );
    return (await confirm({ title: t("ruling.restart_question"), text, action: t("ruling.restart") }))
      ? rule({ type: "restart_board", ...where })
      : null;
  }

  return (
    <Dialog title={t("ruling.round_board", { round, board })} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <p class="muted">
          {sentences(t("ruling.official_score"), game && t(score ? "ruling.correction" : "ruling.ends_game"))}
        </p>
        <div class="inline-form">
          <NumberField
            label={t("ruling.discs_of", { name: nameOf(pairing.black), color: t("color.black") })}
            range={[0, 64]}
            value={black}
            onChange={setBlack}
          />
          <NumberField
            label={t("ruling.discs_of", { name: nameOf(pairing.white), color: t("color.white") })}
            range={[0, 64]}
            value={otherSide(black)}
            onChange={(white) => setBlack(otherSide(white))}
          />
        </div>
        {isWipeout && (
          <Switch
            label={t("ruling.forfeit")}
            detail={t("ruling.forfeit_detail")}
            on={forfeit}
            onChange={setForfeit}
          />
        )}
        {(["black", "white"] as const).map((color) => {
          const report = present.reports?.[color];
          return (
            report && <p key={color}>{t("ruling.reports", { name: nameOf(pairing[color]), ...report })}</p>
          );
        })}
        {hasChanged && (
          <p class="note" role="status">
            {score ? t("ruling.meanwhile_result", score) : t("ruling.meanwhile_restarted")}
          </p>
        )}
        {problem}
        <button type="submit" class="primary">
          {t("ruling.save_result")}
        </button>
        <div class="buttons">
          <button type="button" onClick={() => run(neitherCame)}>
            {t("ruling.absent")}
          </button>
          {(round === state.round || state.settings.all_at_once) &&
            state.status === "playing" &&
            (game || score || present.moves) && (
              <button type="button" onClick={() => run(restart)}>
                {t("ruling.restart_board")}
              </button>
            )}
          {!game && (
            <a class="button" href={boardPath(state, round, board)}>
              {t("ruling.moves")}
            </a>
          )}
        </div>
      </form>
    </Dialog>
  );
}
