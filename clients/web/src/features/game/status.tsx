import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import { t } from "../../i18n/t";
import type { Square } from "../../net/messages";
import type { Game } from "../../shared/game";
import type { History } from "../../shared/game-view/history";
import { Outcome } from "../../shared/game-view/outcome";
import { headline } from "./describe";
import type { Intent } from "./move-input";
import { usePrompt } from "./prompts";

interface StatusProps {
  game: Game;
  pending: Square | null;
  intent: Intent | null;
  history: History;
  /** The buttons that end the section. */
  children: ComponentChildren;
}

export function Status({ game, pending, intent, history, children }: StatusProps): JSX.Element {
  const { state, me } = game;
  const backToNow = history.past && state.turn && (() => history.show(state.ply));
  const { text, buttons, look = "" } = usePrompt(game, pending, intent, backToNow);
  const section = useRef<HTMLElement>(null);

  // Most buttons here disappear when used, and the focus would be lost with them.
  function keepFocus(event: Event): void {
    const button = (event.target as Element).closest("button");
    if (button && !button.closest("dialog")) section.current?.focus({ preventScroll: true });
  }

  return (
    <section
      class="status"
      aria-label={t("game.status")}
      ref={section}
      tabIndex={-1}
      onClickCapture={keepFocus}
    >
      {state.result && <Outcome title={headline(game)} result={state.result} discs={state.discs} />}
      {(!state.result || text) && (
        <div class={`turn ${look}`}>
          <div>
            {!state.result && <h2 class={me && state.turn === me ? "mine" : undefined}>{headline(game)}</h2>}
            <p>{text}</p>
          </div>
          {buttons}
        </div>
      )}
      {children}
    </section>
  );
}
