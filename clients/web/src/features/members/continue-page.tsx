import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { codesIn } from "../../lib/codes";
import { gamePath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { signIn } from "../../shared/player/switching";
import { showToast } from "../../ui/notices";
import { useTitle } from "../../ui/page";
import { useSubmission } from "../../ui/submission";
import { useFragment } from "./use-fragment";

/** Takes a transfer code. It waits for a tap even when the link brings one: a preview must not use it up. */
export function ContinuePage(): JSX.Element {
  useTitle("Continue here");
  const [code, setCode] = useState("");
  const [game, setGame] = useState<string | null>(null);
  useFragment((secret) => {
    const [linkedCode = "", linkedGame = ""] = secret.split("/");
    setCode(linkedCode);
    setGame(codesIn(linkedGame, 2)[0] ?? null);
  });

  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await signIn({ transfer: codesIn(code.split("#").at(-1) ?? "", 2)[0] ?? code.trim() });
    if (reply?.type !== "welcome") return reply;
    const next = game ?? (reply.games.length === 1 && reply.games[0]);
    showToast(`You are playing as ${reply.player.name}.`);
    navigate(next ? gamePath(next) : "/", { replace: true });
    return null;
  });

  return (
    <form class="card stack narrow" onSubmit={onSubmit}>
      <h1>Continue here</h1>
      <p>
        Bring your name and games to this browser. To get a code, tap your name at the top of the page where
        you were playing, then “Continue on another device”.
      </p>
      <label class="field">
        One-use code
        <input
          class="code-input"
          value={code}
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          onInput={(event) => setCode(event.currentTarget.value)}
        />
      </label>
      {problem}
      <button type="submit" class="primary large">
        Continue
      </button>
    </form>
  );
}
