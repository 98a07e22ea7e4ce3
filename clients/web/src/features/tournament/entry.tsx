import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { gamePath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player, TournamentMessage } from "../../net/messages";
import { rename } from "../../shared/player/rename";
import { TextField } from "../../ui/fields";
import { request } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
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
  const { onSubmit, problem } = useSubmission(
    async () => (await rename(name)) ?? connection.attempt({ type: "enter", tournament: state.tournament }),
  );
  // Before the start, whoever is taken out leaves no trace in the tournament.
  const was = useRef<{ player: string; part: "entered" | "invited" }>();

  if (!player) return null;
  const placing = state.standings.find((each) => each.player.id === player.id);
  const isInvited = state.invited.some(({ id }) => id === player.id);
  if (placing || isInvited) was.current = { player: player.id, part: placing ? "entered" : "invited" };
  const game = ownLiveBoard(state)?.game;
  if (game)
    return (
      <a class="button primary large" href={gamePath(game)}>
        Go to your board
      </a>
    );
  if (placing && !placing.withdrawn) {
    return (
      <div class="prompt">
        <p>
          You are in.{!state.settings.over_the_board && " Stay on this site: it calls you to your board."}
        </p>
        <button type="button" onClick={() => onWithdraw(player)}>
          Withdraw
        </button>
      </div>
    );
  }
  if (isInvited) {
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

  const part = was.current?.player === player.id && was.current.part;
  const change = part && (
    <p class="note" role="status">
      {part === "invited"
        ? "Your invitation is no longer open."
        : "You are withdrawn, and will not be paired."}
    </p>
  );
  if (!state.entries_open) {
    return (
      <>
        {change}
        {player.id !== state.director.id && (
          <p class="muted">
            Entries are closed. To play, ask <bdi>{state.director.name}</bdi>.
          </p>
        )}
      </>
    );
  }
  if (state.settings.terms.rated && !player.member) {
    return (
      <p class="note">
        This tournament is rated. <a href="/login">Log in</a> or <a href="/register">register</a> to enter.
      </p>
    );
  }
  return (
    <>
      {change}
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
