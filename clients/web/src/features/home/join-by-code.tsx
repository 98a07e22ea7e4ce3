import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { codeInPath, codesIn, linkIn } from "../../lib/codes";
import { gamePath, tournamentPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { halfWidth } from "../../lib/text";
import { connection, type Refusal } from "../../net/connection";
import type { GameCode } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { showToast } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";

/** Takes the free seat and opens the game; without one, opens it to watch. */
export async function enterGame(game: GameCode): Promise<Refusal | null> {
  const reply = await connection.ask({ type: "join", game });
  if (reply.type === "error" && reply.code !== "game_full" && reply.code !== "game_over") return reply;
  if (reply.type === "error" && reply.code === "game_full") showToast(t("home.seats_taken"));
  navigate(gamePath(game));
  return null;
}

const MOST_CODES_TRIED = 3;

/** Opens what the code stands for: a game, or else a tournament. Resolves with `no_such_game` if neither. */
async function enterCode(code: string): Promise<Refusal | null> {
  const refusal = await enterGame(code);
  // `leave_tournament` tests whether the tournament exists: it has no other effect on a non-follower.
  if (
    refusal?.code !== "no_such_game" ||
    (await connection.attempt({ type: "leave_tournament", tournament: code }))
  )
    return refusal;
  navigate(tournamentPath(code));
  return null;
}

/** Goes where any code or link of this site leads. */
async function enter(text: string): Promise<Problem | null> {
  const link = linkIn(text);
  const game = link?.match(/^\/g\/[^/]*$/) && codeInPath(link);
  if (game) return enterGame(game);
  const [invitation] = codesIn(text, 4).filter(() =>
    /\w{4}([- ])(\w{4}\1){2}\w{4}|\b[0-9A-Z]{16}\b/.test(halfWidth(text)),
  );
  if (link || invitation) {
    navigate(link ?? `/register#${invitation}`);
    return null;
  }

  const codes = codesIn(text, 2).slice(0, MOST_CODES_TRIED);
  for (const code of codes) {
    const refusal = await enterCode(code);
    if (refusal?.code !== "no_such_game") return refusal;
  }
  const [code] = codes;
  if (!code) return { words: () => t("home.no_code") };
  // A one-use code cannot be tried without using it up, and only that kind is written with a dash.
  if (!/\b\w{4}-\w{4}\b/.test(halfWidth(text)))
    return {
      words: () => t("home.no_such_code", { code }),
      link: [() => t("home.try_one_use"), `/continue#${code}`],
    };
  navigate(`/continue#${code}`);
  return null;
}

export function JoinByCode(): JSX.Element {
  const [text, setText] = useState("");
  const { onSubmit, problem } = useSubmission(() => enter(text));

  return (
    <form class="card stack" aria-label={t("home.join_heading")} onSubmit={onSubmit}>
      <h2>{t("home.join_heading")}</h2>
      <div class="inline-form">
        <input
          class="code-input"
          aria-label={t("home.code")}
          placeholder={t("home.code")}
          required
          autocomplete="off"
          autocapitalize="characters"
          spellcheck={false}
          value={text}
          onInput={(event) => setText(event.currentTarget.value)}
        />
        <button type="submit">{t("home.join")}</button>
      </div>
      {problem}
    </form>
  );
}
