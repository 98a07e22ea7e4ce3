import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { navigate } from "../../lib/router";
import { connection, type Refusal } from "../../net/connection";
import type { GameCode } from "../../net/messages";
import { gamePath, readGameCode, tournamentPath } from "../../shared/paths";
import { useSubmission } from "../../ui/fields";

/** Takes the free seat and opens the game; without one, opens it to watch. */
export async function enterGame(game: GameCode): Promise<Refusal | null> {
  const reply = await connection.ask({ type: "join", game });
  if (reply.type === "error" && reply.code !== "game_full" && reply.code !== "game_over") return reply;
  navigate(gamePath(game));
  return null;
}

/** Opens the game with that code, or else the tournament: both kinds of code are typed in one field. */
async function enterCode(code: string): Promise<Refusal | null> {
  const refusal = await enterGame(code);
  if (refusal?.code !== "no_such_game") return refusal;
  // `leave_tournament` tests whether the tournament exists: it has no other effect on a non-follower.
  if ((await connection.ask({ type: "leave_tournament", tournament: code })).type === "error") return refusal;
  navigate(tournamentPath(code));
  return null;
}

export function JoinByCode(): JSX.Element {
  const [text, setText] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const game = readGameCode(text);
    return game ? enterCode(game) : { message: "a game’s code has eight letters and digits" };
  });
  return (
    <form class="card stack" aria-label="Join a game" onSubmit={onSubmit}>
      <h2>Join a game</h2>
      <div class="inline-form">
        <input
          class="code-input"
          aria-label="Game code or link"
          placeholder="Game code or link"
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit">Join</button>
      </div>
      {problem}
    </form>
  );
}
