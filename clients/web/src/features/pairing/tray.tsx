import type { JSX } from "preact";
import { opponent } from "../../board/rules";
import { colorName } from "../../board/words";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { ChallengeMessage, SeekingMessage, Terms } from "../../net/messages";
import { challenges, expectGame, seeking } from "../../shared/new-game/matchmaking";
import { gamePath } from "../../shared/paths";
import { Nameplate } from "../../shared/player/nameplate";
import { termsInWords } from "../../shared/words";
import { request, showError } from "../../ui/notices";

/** Stays on every page while a seek or a challenge is open. */
export function Tray(): JSX.Element | null {
  const seek = useStore(seeking);
  const open = useStore(challenges);
  if (!seek && open.length === 0) return null;
  return (
    <aside class="tray" aria-label="Waiting for a game">
      {seek?.terms && <Seek seek={seek} terms={seek.terms} />}
      {open.slice(0, 3).map((challenge) => (
        <Challenge key={challenge.challenge} message={challenge} />
      ))}
    </aside>
  );
}

function Seek({ seek: { window, computer }, terms }: { seek: SeekingMessage; terms: Terms }): JSX.Element {
  async function playComputer(): Promise<void> {
    await request({ type: "cancel_seek" });
    const reply = await connection.ask({ type: "create", ...terms, rated: false, computer });
    if (reply.type === "joined") navigate(gamePath(reply.game));
    else if (reply.type === "error") showError(reply);
  }
  return (
    <div class="card">
      <p role="status">
        <i class="spinner" /> <b>{computer ? "Nobody yet. Still looking…" : "Looking for an opponent…"}</b>
      </p>
      <small>
        {termsInWords(terms)} · {window === null ? "any rating" : `within ${window} points`}
      </small>
      <div class="buttons">
        {computer && (
          <button type="button" class="primary" onClick={playComputer}>
            Play the computer, level {computer}
          </button>
        )}
        <button type="button" onClick={() => request({ type: "cancel_seek" })}>
          Cancel
        </button>
      </div>
    </div>
  );
}

function Challenge({
  message: { challenge, from, to, color, terms },
}: {
  message: ChallengeMessage;
}): JSX.Element {
  const mine = from.id === connection.session.value.player?.id;
  return (
    <div class="card">
      <p>
        {mine ? (
          <>
            <i class="spinner" /> Waiting for <Nameplate player={to} />
          </>
        ) : (
          <>
            <Nameplate player={from} /> challenges you
          </>
        )}
      </p>
      <small>
        {termsInWords(terms)}
        {color !== "random" && ` · you play ${colorName(mine ? color : opponent(color))}`}
      </small>
      <div class="buttons">
        {!mine && (
          <button
            type="button"
            class="primary"
            onClick={() => expectGame({ type: "accept_challenge", challenge })}
          >
            Accept
          </button>
        )}
        <button type="button" onClick={() => request({ type: "decline_challenge", challenge })}>
          {mine ? "Withdraw" : "Decline"}
        </button>
      </div>
    </div>
  );
}
