import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { opponent } from "../../board/rules";
import { formatInstant } from "../../i18n/format";
import { shownName } from "../../i18n/names";
import { t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { ChatLine } from "../../net/messages";
import type { Game } from "../../shared/game";
import { markSeen } from "../../shared/seen";
import { isSlow } from "../../shared/slow";
import { Icon } from "../../ui/icon";
import { request, showToast } from "../../ui/notices";
import { useSubmission } from "../../ui/submission";
import { ChatLines } from "./chat-lines";
import { ReportDialog } from "./report-dialog";
import "./game.lazy.css";

const LONGEST_LINE = 300;
const LONGEST_PREVIEW = 40;

function preview(text: string): string {
  const characters = [...text];
  return characters.length > LONGEST_PREVIEW ? `${characters.slice(0, LONGEST_PREVIEW).join("")}…` : text;
}

function audience({ room: { settings }, state, me }: Game): string {
  if (state.status === "playing") return me ? t("chat.players") : t("chat.spectators");
  if (settings.public) return t("chat.everyone");
  return settings.rated ? t("chat.present") : t("chat.by_link");
}

function isInSight(line: Element, log: Element): boolean {
  const { top, bottom } = line.getBoundingClientRect();
  return (
    top >= 0 &&
    bottom <= Math.min(visualViewport?.height ?? innerHeight, log.getBoundingClientRect().bottom + 1)
  );
}

export interface ChatProps {
  game: Game;
  lines: ChatLine[];
  /** The last line when the page opened. Later ones are news. */
  known?: ChatLine;
}

export function Chat({ game, lines, known }: ChatProps): JSX.Element | null {
  const { site, player, account } = useStore(connection.session);
  const [draft, setDraft] = useState("");
  const [reported, setReported] = useState<ChatLine | null>(null);
  const log = useRef<HTMLDivElement>(null);
  const atEnd = useRef(true);

  const newest = lines.at(-1);
  const seen = useRef(known);

  useLayoutEffect(() => {
    const box = log.current;
    // Someone who has scrolled up to read is left where they are.
    if (atEnd.current) box?.scrollTo(0, box.scrollHeight);
    // A line that comes by itself has a type, and those of the history have none.
    const hasJustCome = newest && newest !== seen.current && "type" in newest;
    seen.current = newest;
    if (!newest || newest.from.id === player?.id || !box?.lastElementChild) return;
    const isUnread =
      game.me &&
      isSlow(game.room.settings) &&
      !account?.hidden.includes(newest.from.id) &&
      markSeen([`${game.room.game} ${game.me} chat`, `${lines.length} ${newest.text.length}`]);
    if ((hasJustCome || isUnread) && !isInSight(box.lastElementChild, box))
      showToast(t("chat.preview", { name: shownName(newest.from), text: preview(newest.text) }));
  }, [lines]);

  const { onSubmit, problem } = useSubmission(async () => {
    const text = draft.trim();
    if (!text) return null;
    setDraft("");
    atEnd.current = true;
    const reply = await connection.ask({ type: "chat", game: game.room.game, text });
    if (reply.type !== "error") return null;
    setDraft((typedSince) => typedSince || text);
    return reply;
  });

  function onScroll({ currentTarget: box }: JSX.TargetedEvent<HTMLElement>): void {
    atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 24;
  }

  if (!site?.chat || !game.room.settings.chat) return null;
  const other = game.me && !game.room.settings.computer ? game.room.players[opponent(game.me)] : null;
  const isHidden = (id: string): boolean => account?.hidden.includes(id) ?? false;
  return (
    <section class="card chat" aria-label={t("chat.label")}>
      <h2>
        {t("chat.label")} <small>{audience(game)}</small>
      </h2>
      {other && (
        <button
          type="button"
          class="link hide-chat"
          onClick={() => request({ type: "hide_chat", player: other.id, hidden: !isHidden(other.id) })}
        >
          {t(isHidden(other.id) ? "chat.show" : "chat.hide")}
        </button>
      )}

      <div
        class="lines"
        role="log"
        aria-label={t("chat.messages")}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it
        tabIndex={0}
        ref={log}
        onScroll={onScroll}
      >
        <ChatLines
          game={game}
          lines={lines.filter(({ from }) => !isHidden(from.id))}
          onReport={setReported}
        />
      </div>
      {reported && (
        <ReportDialog
          players={[reported.from]}
          game={game.room.game}
          line={reported}
          onClose={() => setReported(null)}
        />
      )}
      {account?.muted_until && (
        <small>{t("chat.muted_until", { time: formatInstant(account.muted_until) })}</small>
      )}
      {problem}
      <form class="inline-form" onSubmit={onSubmit}>
        <input
          aria-label={t("chat.message")}
          placeholder={account?.muted ? t("chat.muted") : t("chat.placeholder")}
          disabled={account?.muted}
          autocomplete="off"
          enterkeyhint="send"
          maxLength={LONGEST_LINE}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
        />
        <button type="submit" aria-label={t("chat.send")}>
          <Icon name="send" />
        </button>
      </form>
    </section>
  );
}
