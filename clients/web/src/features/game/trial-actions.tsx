import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import type { Position } from "../../board/rules";
import { sentences, t } from "../../i18n/t";
import type { Problem } from "../../net/problems";
import type { Game } from "../../shared/game";
import { confirm } from "../../ui/confirm";
import { Icon } from "../../ui/icon";
import { showToast } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { contradicts, MOST_LINES, MOST_MOVES, sendLines, stepsInWords } from "./conditional";
import type { MoveInput } from "./move-input";
import { endTrial, movesOf, tryMoves } from "./trial";

interface TrialActionsProps {
  game: Game;
  /** The tried moves, up to the one on the board. */
  tried: Position[];
  lines: string[];
  input: MoveInput;
}

/** While moves are tried, these take the place of the buttons that act on the real game. */
export function TrialActions({ game, tried, lines, input }: TrialActionsProps): JSX.Element {
  const line = movesOf(tried);
  const first = tried[0]?.last?.square;
  const isSaved = line !== "" && lines.some((each) => each.startsWith(line));

  async function save(): Promise<Problem | null> {
    if (tried.at(-1)?.last?.color !== game.me) return { words: () => t("play.line_needs_answer") };
    if (isSaved) return null;
    if (tried.length > MOST_MOVES) return { words: () => t("play.line_too_long", { most: MOST_MOVES }) };
    const contrary = lines.filter((each) => contradicts(game, tried, each));
    const kept = lines.filter((each) => !contrary.includes(each) && !line.startsWith(each));
    if (kept.length >= MOST_LINES) return { words: () => t("play.too_many_lines", { most: MOST_LINES }) };
    const question = {
      title: t("play.replace_question"),
      text: t("play.replace_text", { count: contrary.length }),
      action: t("play.replace"),
    };
    if (contrary.length > 0 && !(await confirm(question))) return null;
    const refusal = await sendLines(game, [...kept, line]);
    if (!refusal) showToast(sentences(t("play.line_saved"), ...stepsInWords(game, line)));
    return refusal;
  }

  const { onSubmit, run, problem } = useSubmission(save);
  // An objection is about the line that was on the board.
  useEffect(() => run(async () => null), [line]);

  function chooseFirst(): void {
    endTrial();
    if (first) input.choose(first);
  }

  return (
    <>
      <div class="buttons trial-actions">
        <button
          type="button"
          data-repeats
          aria-disabled={!first}
          onClick={() => tryMoves(game, line.slice(0, -2))}
        >
          <Icon name="undo" /> {t("play.undo")}
        </button>
        {game.state.turn === game.me || game.room.settings.computer ? (
          <button
            key="choose"
            type="button"
            disabled={!first || game.state.turn !== game.me}
            onClick={chooseFirst}
          >
            {first ? t("play.choose", { square: first }) : t("play.choose_none")}
          </button>
        ) : (
          <button key="save" type="button" onClick={onSubmit}>
            {isSaved && tried.at(-1)?.last?.color === game.me ? (
              <>
                <Icon name="check" /> {t("play.saved")}
              </>
            ) : (
              t("play.save_line")
            )}
          </button>
        )}
      </div>
      {problem}
    </>
  );
}
