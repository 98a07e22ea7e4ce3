import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { rich, t } from "../../i18n/t";
import { connection } from "../../net/connection";
import type { ChatLine, GameCode, Player, ReportKind } from "../../net/messages";
import { Dialog } from "../../ui/dialog";
import { Choice } from "../../ui/fields";
import { NoteField } from "../../ui/note-field";
import { useSubmission } from "../../ui/submission";
import "./report.lazy.css";

export interface ReportDialogProps {
  /** Those who can be meant. */
  players: Player[];
  game?: GameCode;
  /** The game's chat, as the viewer has it. */
  chat?: ChatLine[];
  /** The line that is meant. Its author may be a spectator. */
  line?: ChatLine;
  onClose: () => void;
}

function kindsFor({ game, chat, line }: ReportDialogProps, player: string): ReportKind[] {
  if (!game) return ["name"];
  if (line) return ["chat", "name"];
  return chat?.some(({ from }) => from.id === player) ? ["game", "chat", "name"] : ["game", "name"];
}

export function ReportDialog(props: ReportDialogProps): JSX.Element {
  const { players, game, line, onClose } = props;
  const only = players.length === 1 ? players[0] : undefined;
  // Of two players neither is chosen at first, so that haste cannot accuse the wrong one.
  const [picked, setPicked] = useState("");
  const [wanted, setWanted] = useState<ReportKind>(line ? "chat" : "game");
  const [comment, setComment] = useState("");
  const [isSent, setSent] = useState(false);
  const player = only?.id ?? picked;
  const kinds = kindsFor(props, player);
  const kind = kinds.includes(wanted) ? wanted : (kinds[0] ?? "name");

  const { onSubmit, problem } = useSubmission(async () => {
    if (!player) return { words: () => t("report.choose_player") };
    const refusal = await connection.attempt({
      type: "report",
      kind,
      player,
      game: kind === "name" ? null : game,
      text: kind === "chat" ? line?.text : null,
      comment: comment.trim() || null,
    });
    setSent(!refusal);
    return refusal;
  });

  return (
    // A stray tap beside it must not cost what has been typed.
    <Dialog title={t("report.title")} insists={comment !== "" && !isSent} onClose={onClose}>
      {isSent ? (
        <Thanks onClose={onClose} />
      ) : (
        <form class="stack report-form" onSubmit={onSubmit}>
          {only ? (
            <p>{rich("report.about", { name: <bdi>{shownName(only)}</bdi> })}</p>
          ) : (
            <Choice
              legend={t("report.whom")}
              value={picked}
              choices={players.map((each) => [each.id, <bdi key={each.id}>{shownName(each)}</bdi>])}
              onChange={setPicked}
              columns={1}
            />
          )}
          {kinds.length > 1 && (
            <Choice
              legend={t("report.what")}
              value={kind}
              choices={kinds.map((each) => [each, t(`report.kind.${each}`)])}
              onChange={setWanted}
            />
          )}
          {kind === "chat" && line && (
            <blockquote>
              <bdi>{line.text}</bdi>
            </blockquote>
          )}
          <NoteField label={t("report.comment")} value={comment} onChange={setComment} />
          <p class="muted">{t(kind === "name" ? "report.sends_name" : "report.sends_game")}</p>
          {problem}
          <div class="buttons">
            <button type="button" onClick={onClose}>
              {t("button.cancel")}
            </button>
            <button type="submit" class="primary">
              {t("report.send")}
            </button>
          </div>
        </form>
      )}
    </Dialog>
  );
}

function Thanks({ onClose }: { onClose: () => void }): JSX.Element {
  const text = useRef<HTMLParagraphElement>(null);
  // The form had the focus. Here it has the text read out, and a second Enter does nothing.
  useLayoutEffect(() => text.current?.focus(), []);
  return (
    <>
      <p ref={text} class="report-sent" tabIndex={-1}>
        {t("report.sent")}
      </p>
      <button type="button" onClick={onClose}>
        {t("report.done")}
      </button>
    </>
  );
}
