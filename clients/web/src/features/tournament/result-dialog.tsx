import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { connection } from "../../net/connection";
import type { Counts, Pairing, TournamentMessage } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { NumberField, useSubmission } from "../../ui/fields";
import { request } from "../../ui/notices";

interface ResultDialogProps {
  state: TournamentMessage;
  round: number;
  pairing: Pairing;
  nameOf: (id: string) => string;
  onClose: () => void;
}

const rest = (discs: string): string => (discs === "" ? "" : `${64 - Number(discs)}`);

export function ResultDialog({ state, round, pairing, nameOf, onClose }: ResultDialogProps): JSX.Element {
  const { board, game, score } = pairing;
  const [black, setBlack] = useState(score && score.black + score.white > 0 ? `${score.black}` : "");
  const where = { tournament: state.tournament, round, board };
  const result = (counts: Counts) => ({ type: "set_result", ...where, score: counts }) as const;
  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await connection.ask(result({ black: Number(black), white: 64 - Number(black) }));
    if (reply.type === "error") return reply;
    onClose();
    return null;
  });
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
        {problem}
        <button type="submit" class="primary">
          Save result
        </button>
        <div class="buttons">
          <button type="button" onClick={() => request(result({ black: 0, white: 0 })).then(onClose)}>
            Neither came
          </button>
          {round === state.round && state.status === "playing" && (game || score) && (
            <button type="button" onClick={() => request({ type: "restart_board", ...where }).then(onClose)}>
              Restart board
            </button>
          )}
        </div>
      </form>
    </Dialog>
  );
}
