import type { ComponentChildren, JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Position } from "../../board/rules";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import type { Square } from "../../net/messages";
import type { Game } from "../../shared/game";
import type { History } from "../../shared/game-view/history";
import { Outcome } from "../../shared/game-view/outcome";
import { isSlow } from "../../shared/slow";
import { headline } from "./describe";
import type { MoveInput } from "./move-input";
import { canMoveOn, NextGame } from "./next-game";
import { type Prompt, usePrompt } from "./prompts";
import { leaveTrial } from "./trial";

interface StatusProps {
  game: Game;
  pending: Square | null;
  input: MoveInput;
  history: History;
  /** The position on the board, while moves are being tried. */
  trying: Position | null;
  /** The buttons that end the section. */
  children: ComponentChildren;
}

export function Status({ game, pending, input, history, trying, children }: StatusProps): JSX.Element {
  const { state, me } = game;
  const intent = useStore(input.intent);
  const backToNow = history.past && state.turn && (() => history.show(state.ply));
  const prompt = usePrompt(game, pending, intent, backToNow);
  const { text, buttons, canWait, look = "" } = trying ? trialPrompt(trying, prompt) : prompt;
  const title = trying ? t("play.trying") : headline(game);
  const confirms = intent && isSlow(game.room.settings);
  const section = useRef<HTMLElement>(null);

  // Most buttons here disappear when used, and the focus would be lost with them.
  function keepFocus(event: Event): void {
    const button = (event.target as Element).closest("button");
    if (button && !button.closest("dialog, [data-repeats]")) section.current?.focus({ preventScroll: true });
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
            {!state.result && (
              <h2 class={me && state.turn === me && !trying ? "mine" : undefined}>{title}</h2>
            )}
            <p>{text}</p>
          </div>
          {buttons}
          {!buttons && confirms && (
            <button type="button" class="primary" onClick={() => input.tap(intent.square)}>
              {t("play.play", { square: intent.square })}
            </button>
          )}
          {(!buttons || canWait) && state.turn && canMoveOn(game) && <NextGame game={game} />}
        </div>
      )}
      {children}
    </section>
  );
}

/** An offer is named meanwhile, but is answered at the real board. */
const trialPrompt = ({ turn }: Position, real: Prompt): Prompt => ({
  look: "warns",
  text:
    real.look === "asks"
      ? real.text
      : turn
        ? t("play.trying_turn", { color: colorName(turn) })
        : t("play.trying_over"),
  buttons: (
    <button key="leave" type="button" class="primary" onClick={leaveTrial}>
      {t("play.end_trial")}
    </button>
  ),
});
