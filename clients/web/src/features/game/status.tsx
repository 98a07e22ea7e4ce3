import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { passInWords } from "../../board/words";
import type { Square } from "../../net/messages";
import type { History } from "../../shared/game-view/history";
import { Outcome } from "../../shared/game-view/outcome";
import { headline } from "./describe";
import type { Game } from "./game";
import type { Intent } from "./move-input";
import { Claim, FirstMove, Offers } from "./prompts";

interface StatusProps {
  game: Game;
  pending: Square | null;
  intent: Intent | null;
  history: History;
  /** The buttons that end the section. */
  children: ComponentChildren;
}

/** The line shown beside whose turn it is. The first case that applies wins. */
function detail({ game: { state, room, me }, pending, intent }: StatusProps): string | null {
  if (state.status !== "playing") return "It ended without a result.";
  if (room.paused === "storage") return "Paused: the server cannot save moves just now.";
  if (room.paused) return "The server restarted. Clocks wait for the player on turn.";
  if (pending) return `Sending ${pending}…`;
  if (intent?.kind === "chosen") return `Tap ${intent.square} again to play it.`;
  if (intent) return `Premove: ${intent.square}. Tap it to cancel.`;
  if (state.ply > 0 && state.ply === room.settings.opening_plies) return "The opening was drawn by lot.";
  if (state.clock && !state.clock.running) return "Clocks start once both have moved.";
  return me ? null : "You are watching.";
}

export function Status(props: StatusProps): JSX.Element {
  const { game, history, children } = props;
  const { state, me } = game;
  const section = useRef<HTMLElement>(null);

  // Most buttons here disappear when used, and the focus would be lost with them.
  function keepFocus(event: Event): void {
    const button = (event.target as Element).closest("button");
    if (button && !button.closest("dialog")) section.current?.focus({ preventScroll: true });
  }

  return (
    <section class="status" aria-label="Status" ref={section} tabIndex={-1} onClickCapture={keepFocus}>
      <Claim game={game} />
      <FirstMove game={game} />
      <Offers game={game} />
      {state.result ? (
        <Outcome title={headline(game)} result={state.result} discs={state.discs} />
      ) : (
        <div class={me && state.turn === me ? "turn mine" : "turn"}>
          <h2>{headline(game)}</h2>
          <p>{detail(props)}</p>
        </div>
      )}
      {state.passed && <p class="pass-note">{passInWords(state.passed, me)}</p>}
      {history.past && state.turn && (
        <button type="button" class="primary" onClick={() => history.show(state.ply)}>
          Back to the current position
        </button>
      )}
      {children}
    </section>
  );
}
