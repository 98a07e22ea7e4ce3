import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { gamePath, navigate, readGameCode } from "../lib/router";
import { connection, type Refusal } from "../net/connection";
import type { GameCode } from "../net/messages";
import { useSubmission } from "../ui/fields";

/** Takes the free seat and opens the game; without one, opens it to watch. */
export async function enterGame(game: GameCode): Promise<Refusal | null> {
  const reply = await connection.ask({ type: "join", game });
  if (reply.type === "error" && reply.code !== "game_full" && reply.code !== "game_over") return reply;
  navigate(gamePath(game));
  return null;
}

export function JoinByCode(): JSX.Element {
  const [text, setText] = useState("");
  const { onSubmit, problem } = useSubmission(async () => {
    const game = readGameCode(text);
    return game ? enterGame(game) : { message: "a game’s code has eight letters and digits" };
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
