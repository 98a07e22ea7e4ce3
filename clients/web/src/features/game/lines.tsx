import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { sentences, t } from "../../i18n/t";
import type { Game } from "../../shared/game";
import { Icon } from "../../ui/icon";
import { useSubmission } from "../../ui/submission";
import { sendLines, stepsInWords } from "./conditional";
import { tryMoves } from "./trial";
import "./game.lazy.css";

/** The player's conditional moves. */
export function Lines({ game, lines }: { game: Game; lines: string[] }): JSX.Element | null {
  const { run, problem } = useSubmission(async () => null);
  const card = useRef<HTMLElement>(null);
  if (game.state.turn === game.me) return null;

  function show(line: string): void {
    tryMoves(game, line);
    scrollTo(0, 0);
  }

  function remove(line: string): void {
    // The focus would be lost with the button.
    card.current?.focus({ preventScroll: true });
    run(() =>
      sendLines(
        game,
        lines.filter((each) => each !== line),
      ),
    );
  }

  return (
    <section class="card conditional" aria-label={t("play.conditional")} ref={card} tabIndex={-1}>
      <h2>{t("play.conditional")}</h2>
      <p class="muted">{t(lines.length > 0 ? "play.conditional_text" : "play.conditional_how")}</p>
      <ul class="rows">
        {lines.map((line) => {
          const words = sentences(...stepsInWords(game, line));
          return (
            <li key={line}>
              <button type="button" class="link" onClick={() => show(line)}>
                {words}
              </button>
              <button
                type="button"
                class="quiet"
                aria-label={t("play.remove_line", { line: words })}
                onClick={() => remove(line)}
              >
                <Icon name="close" />
              </button>
            </li>
          );
        })}
      </ul>
      {problem}
    </section>
  );
}
