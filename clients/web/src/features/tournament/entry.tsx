import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player, TournamentMessage } from "../../net/messages";
import { gamePath } from "../../shared/paths";
import { rename } from "../../shared/player/rename";
import { TextField, useSubmission } from "../../ui/fields";
import { request } from "../../ui/notices";
import { ownLiveBoard } from "./use-tournament";

/** The viewer's own part in a tournament that is not over: entering, the way to their board, withdrawing. */
export function Entry({
  state,
  onWithdraw,
}: {
  state: TournamentMessage;
  onWithdraw: (player: Player) => void;
}): JSX.Element | null {
  const { player } = useStore(connection.session);
  const [name, setName] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const reply =
      (await rename(name)) ?? (await connection.ask({ type: "enter", tournament: state.tournament }));
    return reply.type === "error" ? reply : null;
  });
  if (!player) return null;

  const game = ownLiveBoard(state)?.game;
  if (game)
    return (
      <a class="button primary large" href={gamePath(game)}>
        Go to your board
      </a>
    );
  if (state.standings.some((placing) => placing.player.id === player.id && !placing.withdrawn)) {
    return (
      <div class="prompt">
        <p>
          You are in.{!state.settings.over_the_board && " Keep this page open: it takes you to your board."}
        </p>
        <button type="button" onClick={() => onWithdraw(player)}>
          Withdraw
        </button>
      </div>
    );
  }
  if (state.invited.some(({ id }) => id === player.id)) {
    return (
      <>
        <form class="prompt" onSubmit={onSubmit}>
          <p>
            <bdi>{state.director.name}</bdi> invites you to play.
          </p>
          <button type="submit" class="primary">
            Accept
          </button>
          <button type="button" onClick={() => request({ type: "withdraw", tournament: state.tournament })}>
            Decline
          </button>
        </form>
        {problem}
      </>
    );
  }
  if (!state.entries_open) return null;
  if (state.settings.terms.rated && !player.member) {
    return (
      <p class="note">
        This tournament is rated. <a href="/login">Log in</a> or <a href="/register">register</a> to enter.
      </p>
    );
  }
  return (
    <>
      <form class="inline-form entry" onSubmit={onSubmit}>
        {!player.member && (
          <TextField label={`Your name (or stay ${player.name})`} optional value={name} onChange={setName} />
        )}
        <button type="submit" class={player.id === state.director.id ? undefined : "primary"}>
          Enter the tournament
        </button>
      </form>
      {problem}
    </>
  );
}
