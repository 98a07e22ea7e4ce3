import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Move, Position } from "../../board/rules";
import { colorName } from "../../board/words";
import { t } from "../../i18n/t";
import type { Color, Turn } from "../../net/messages";
import { Chip } from "../../ui/fields";
import { Icon, type IconName } from "../../ui/icon";
import type { History } from "./history";

interface MoveListProps {
  positions: Position[];
  first: Color;
  history: History;
  /** A review's findings, to mark the moves that lost discs. */
  turns?: readonly Turn[];
  /** How many of the moves were played; any others are only tried. */
  played?: number;
}

/** Not scrollIntoView: on a phone that would scroll the board out of sight. */
function centreCurrentMove(box: HTMLElement): void {
  const current = box.querySelector<HTMLElement>("[aria-current]");
  const left = current ? current.offsetLeft - (box.clientWidth - current.offsetWidth) / 2 : 0;
  box.scrollTo(left, current ? current.offsetTop - box.clientHeight / 2 : 0);
}

export function MoveList({
  positions,
  first,
  history,
  turns,
  played = Infinity,
}: MoveListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const latest = positions.length - 1;
  const { ply: shown, show, back } = history;

  useLayoutEffect(() => {
    const box = list.current as HTMLElement;
    // An observer also reports once at the start.
    const observer = new ResizeObserver(() => centreCurrentMove(box));
    observer.observe(box);
    return () => observer.disconnect();
    // A review's marks widen the moves as they come.
  }, [shown, latest, turns]);

  const slipAt = (ply: number): Turn | undefined => turns?.find((turn) => turn.ply === ply && turn.lost > 0);
  function nameOf(number: number, { square, color }: Move): string {
    const move = { number, square, color: colorName(color) };
    if (number > played) return t("moves.tried", move);
    const slip = slipAt(number);
    return slip ? t("moves.slip", { ...move, count: slip.lost }) : t("moves.move", move);
  }
  const slipMark = (slip?: Turn): JSX.Element | undefined =>
    slip && <span class={slip.turning_point ? "slip turning" : "slip"} data-lost={slip.lost} />;

  // aria-disabled keeps the focus on a button that has just reached the end.
  const step = (icon: IconName, label: string, go: (() => void) | null): JSX.Element => (
    <button
      type="button"
      class="quiet"
      aria-label={label}
      title={label}
      aria-disabled={!go}
      onClick={() => go?.()}
    >
      <Icon name={icon} />
    </button>
  );

  return (
    <section class="moves" aria-label={t("moves.label")}>
      <div class="steps" data-repeats>
        {step("first", t("moves.to_first"), back && (() => show(0)))}
        {step("previous", t("moves.previous"), back)}
        {step("next", t("moves.next"), shown < latest ? () => show(shown + 1) : null)}
        {step("last", t("moves.to_latest"), shown < latest ? () => show(latest) : null)}
      </div>
      <ol ref={list}>
        {latest === 0 && <li class="no-moves">{t("moves.first", { color: colorName(first) })}</li>}
        {positions.map(({ last, passed }, ply) => [
          last && (
            <li key={`move ${last.square}`}>
              <button
                type="button"
                class={ply > played ? "ply tried" : "ply"}
                aria-label={nameOf(ply, last)}
                aria-current={ply === shown || undefined}
                tabIndex={ply === Math.max(shown, 1) ? 0 : -1}
                onClick={() => show(ply)}
              >
                <small>{ply}</small> <Chip color={last.color} /> {last.square}
                {slipMark(slipAt(ply))}
              </button>
            </li>
          ),
          passed && (
            <li key={`pass ${last?.square}`} class="passed">
              <Chip color={passed} />{" "}
              <span class="unseen">{t("format.labelled", { label: colorName(passed), text: "" })}</span>
              {t("moves.pass")}
            </li>
          ),
        ])}
      </ol>
    </section>
  );
}
