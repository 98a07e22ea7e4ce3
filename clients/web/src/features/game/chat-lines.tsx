import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { ChatLine } from "../../net/messages";
import type { Game } from "../../shared/game";
import { Nameplate } from "../../shared/player/nameplate";
import { isReportable } from "../../shared/reportable";
import { isSlow } from "../../shared/slow";

interface ChatLinesProps {
  game: Game;
  lines: ChatLine[];
  onReport: (line: ChatLine) => void;
}

/** Tab stops at one line only, on its way to the field. The arrows lead to the others. */
function step(event: JSX.TargetedKeyboardEvent<HTMLElement>): void {
  const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!by) return;
  event.preventDefault();
  const all = [...document.querySelectorAll<HTMLElement>("button.from")];
  all[all.indexOf(event.currentTarget) + by]?.focus();
}

/** A tap on a line's author only unfolds the way to report it, so a stray one never covers the board. */
export function ChatLines({ game, lines, onReport }: ChatLinesProps): JSX.Element {
  const [unfolded, setUnfolded] = useState<ChatLine | null>(null);
  const report = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => void report.current?.scrollIntoView({ block: "nearest" }), [unfolded]);
  const reportable = lines.filter(({ from }) => isReportable(from));
  return (
    <>
      {lines.map((line, index) => {
        const name = <Nameplate player={line.from} slow={isSlow(game.room.settings)} plain />;
        const isOpen = line === unfolded;
        return (
          <p key={index} class={line.from.id === connection.session.value.player?.id ? "own" : undefined}>
            {reportable.includes(line) ? (
              <button
                type="button"
                class="link from"
                aria-expanded={isOpen}
                tabIndex={line === reportable.at(-1) ? 0 : -1}
                onKeyDown={step}
                onClick={() => setUnfolded(isOpen ? null : line)}
              >
                {name} <span aria-hidden="true">⋯</span>
              </button>
            ) : (
              <span class="from">{name}</span>
            )}{" "}
            <bdi>{line.text}</bdi>
            {isOpen && (
              <button type="button" class="link report" ref={report} onClick={() => onReport(line)}>
                {t("chat.report")}
              </button>
            )}
          </p>
        );
      })}
    </>
  );
}
