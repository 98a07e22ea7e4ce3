import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { countsInWords } from "../../board/words";
import { connection } from "../../net/connection";
import type { Pairing, RestartBoardRequest, SetResultRequest, TournamentMessage } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { NumberField } from "../../ui/fields";
import { useSubmission } from "../../ui/submission";
import { usePairings } from "./use-tournament";

interface ResultDialogProps {
  state: TournamentMessage;
  round: number;
  pairing: Pairing;
  nameOf: (id: string) => string;
  onClose: () => void;
}

const rest = (discs: string): string => (discs === "" ? "" : `${64 - Number(discs)}`);

export function ResultDialog({ state, round, pairing, nameOf, onClose }: ResultDialogProps): JSX.Element {
  // The board as the director has seen it. The server refuses a ruling on one that has changed since.
  const [seen, setSeen] = useState(pairing);
  const [black, setBlack] = useState(
    pairing.score && pairing.score.black + pairing.score.white > 0 ? `${pairing.score.black}` : "",
  );
  const present = usePairings(state, round)?.boards.find((each) => each.board === pairing.board) ?? seen;
  const { board, game, score } = present;
  const hasChanged = JSON.stringify([game, score]) !== JSON.stringify([pairing.game, pairing.score]);
  const where = { tournament: state.tournament, round, board, seen: { game: seen.game, score: seen.score } };

  async function rule(ruling: SetResultRequest | RestartBoardRequest): Promise<Problem | null> {
    const refusal = await connection.attempt(ruling);
    if (!refusal) onClose();
    if (refusal?.reason !== "board_changed") return refusal;
    setSeen(present);
    return {
      message: "nothing was changed, because this board has changed meanwhile. To overrule that, do it again",
    };
  }

  const { onSubmit, run, problem } = useSubmission(() =>
    rule({ type: "set_result", ...where, score: { black: Number(black), white: 64 - Number(black) } }),
  );

  async function neitherCame(): Promise<Problem | null> {
    const text = `Both players score nothing${game && !score ? ", and their game is aborted" : ""}. Whoever misses two rounds running is withdrawn.`;
    const sure = await confirm({ title: "Did neither player come?", text, action: "Score 0–0" });
    return sure ? rule({ type: "set_result", ...where, score: { black: 0, white: 0 } }) : null;
  }

  async function restart(): Promise<Problem | null> {
    const text = `${score ? "Its result is erased" : "Its game is aborted"}, and the two players begin again.`;
    return (await confirm({ title: "Restart this board?", text, action: "Restart" }))
      ? rule({ type: "restart_board", ...where })
      : null;
  }

  return (
    <Dialog title={`Round ${round}, board ${board}`} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <p class="muted">
          The official score: empty squares go to the winner.
          {game &&
            (score
              ? " A correction changes the standings and the exports, but no rating."
              : " The game is still on, and this ends it.")}
        </p>
        <div class="inline-form">
          <NumberField
            label={`${nameOf(pairing.black)} (Black)`}
            range={[0, 64]}
            value={black}
            onChange={setBlack}
          />
          <NumberField
            label={`${nameOf(pairing.white)} (White)`}
            range={[0, 64]}
            value={rest(black)}
            onChange={(white) => setBlack(rest(white))}
          />
        </div>
        {hasChanged && (
          <p class="note" role="status">
            Meanwhile, this board has {score ? `got the result ${countsInWords(score)}` : "been restarted"}.
          </p>
        )}
        {problem}
        <button type="submit" class="primary">
          Save result
        </button>
        <div class="buttons">
          <button type="button" onClick={() => run(neitherCame)}>
            Neither came
          </button>
          {round === state.round && state.status === "playing" && (game || score) && (
            <button type="button" onClick={() => run(restart)}>
              Restart board
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
