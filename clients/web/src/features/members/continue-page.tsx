import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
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
  useTitle(t("members.continue_heading"));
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
    showToast(t("members.playing_as", { name: shownName(reply.player) }));
    navigate(next ? gamePath(next) : "/", { replace: true });
    return null;
  });

  return (
    <form class="card stack narrow" onSubmit={onSubmit}>
      <h1>{t("members.continue_heading")}</h1>
      <p>{t("members.continue_text")}</p>
      <label class="field">
        {t("members.one_use_code")}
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
        {t("members.continue")}
      </button>
    </form>
  );
}
