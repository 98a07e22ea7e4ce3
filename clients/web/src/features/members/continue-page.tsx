import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { gamePath, readGameCode } from "../../shared/paths";
import { signIn } from "../../shared/player/switching";
import { useSubmission } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { useTitle } from "../../ui/page";

/** Takes a transfer code. It waits for a tap even when the link brings one: a preview must not use it up. */
export function ContinuePage(): JSX.Element {
  useTitle("Continue here");
  const { player } = useStore(connection.session);
  const [code, setCode] = useState("");
  const [game, setGame] = useState<string | null>(null);

  useEffect(() => {
    function takeFragment(): void {
      if (!location.hash) return;
      const [linkedCode = "", linkedGame = ""] = location.hash.slice(1).split("/");
      setCode(linkedCode);
      setGame(readGameCode(linkedGame));
      history.replaceState(null, "", location.pathname);
    }
    takeFragment();
    addEventListener("hashchange", takeFragment);
    return () => removeEventListener("hashchange", takeFragment);
  }, []);

  const { onSubmit, problem } = useSubmission(async () => {
    const reply = await signIn({ transfer: code.trim() });
    if (reply.type === "error") return reply;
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
      {player && !player.member && connection.seats.size > 0 && (
        <p class="note">
          This browser has games as <bdi>{player.name}</bdi>. It will no longer be able to play them.
        </p>
      )}
      {problem}
      <button type="submit" class="primary large">
        Continue
      </button>
    </form>
  );
}
