import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { shownName } from "../../../i18n/names";
import { facts, rich, t } from "../../../i18n/t";
import { gamePath } from "../../../lib/paths";
import type { ChatLine, Report } from "../../../net/messages";
import "./evidence.lazy.css";

/** What the server copied when the report was made. */
export function Evidence({ report }: { report: Report }): JSX.Element {
  const { kind, accused, name, game, moves, text, chat } = report;
  const isMeant = (line: ChatLine): boolean => line.from.id === accused.player.id && line.text === text;
  const nameThen = <bdi>{shownName({ id: accused.player.id, name })}</bdi>;
  const isRenamed = name !== accused.player.name;
  return (
    <>
      {(isRenamed || kind === "name") && (
        <p>{rich(isRenamed ? "queue.name_then" : "queue.name_still", { name: nameThen })}</p>
      )}
      {text !== null && !chat.some(isMeant) && (
        <div class="note">
          <p>{t("queue.unproven")}</p>
          <blockquote>
            <bdi>{text}</bdi>
          </blockquote>
        </div>
      )}
      {chat.length > 0 && <Chat report={report} isMeant={isMeant} />}
      {moves && (
        <details>
          <summary>{t("queue.moves", { count: moves.length / 2 })}</summary>
          <p class="report-moves">{moves.match(/../g)?.join(" ")}</p>
        </details>
      )}
      {game && (
        <p>
          <a href={gamePath(game)}>{t("queue.game")}</a>
        </p>
      )}
    </>
  );
}

function Chat({ report, isMeant }: { report: Report; isMeant: (line: ChatLine) => boolean }): JSX.Element {
  const box = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const list = box.current;
    const meant = list?.querySelector<HTMLElement>(".meant");
    if (list && meant) list.scrollTop = meant.offsetTop - list.clientHeight / 3;
  }, []);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
    <ol ref={box} class="report-chat" aria-label={t("queue.chat")} tabIndex={0}>
      {report.chat.map((line, index) => (
        <li key={index} class={isMeant(line) ? "meant" : undefined}>
          <small>
            <bdi>{shownName(line.from)}</bdi>
            {" · "}
            {facts(
              // Two guests can have the same name.
              line.from.id === report.accused.player.id && t("queue.accused"),
              t(`queue.channel.${line.channel}`),
              isMeant(line) && t("queue.meant"),
            )}
          </small>{" "}
          <bdi>{line.text}</bdi>
        </li>
      ))}
    </ol>
  );
}
