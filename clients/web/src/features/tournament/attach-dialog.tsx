import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { START } from "../../board/rules";
import { t } from "../../i18n/t";
import { connection } from "../../net/connection";
import { fetchText } from "../../net/http";
import type { ImportedGame, ImportProblem } from "../../net/messages";
import { explain, explained, type Problem } from "../../net/problems";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { useSubmission } from "../../ui/submission";
import type { RealBoardProps } from "./real-game";
import { FileButton } from "./upload";

/** The moves of the one game in `body`, or why there are none. Nothing may have been left out or assumed. */
async function movesIn(body: File | string): Promise<string | Problem> {
  const text = await fetchText(`import${typeof body === "string" ? "?encoding=utf-8" : ""}`, {
    method: "POST",
    body,
  });
  const [line, second] = text
    .split("\n")
    .filter(Boolean)
    .map((each): ImportedGame | ImportProblem => JSON.parse(each));
  if (!line || second) return { words: () => t("relay.one_game") };
  const remark = "problem" in line ? line.problem : line.notes?.[0];
  const isRefused =
    remark &&
    ("problem" in line ||
      !(await confirm({
        title: t("relay.attach"),
        text: explain(remark, "cause"),
        action: t("relay.attach_anyway"),
      })));
  if (isRefused || "problem" in line) return { words: () => (remark && explain(remark, "cause")) ?? "" };
  const { moves, position } = line.game;
  return moves && (position ?? START).startsWith(START) ? moves : { words: () => t("relay.usual_start") };
}

export function AttachDialog({
  state,
  round,
  pairing,
  linkKey,
  onClose,
}: RealBoardProps & { linkKey: string | null; onClose: () => void }): JSX.Element {
  const [text, setText] = useState("");

  async function attach(body: File | string): Promise<Problem | null> {
    const moves = await movesIn(body).catch((failure: Problem) => failure);
    if (typeof moves !== "string") return moves;
    const wanted = {
      type: "set_moves",
      tournament: state.tournament,
      round,
      board: pairing.board,
      moves,
      key: linkKey,
    } as const;
    let refusal = await connection.attempt(wanted);
    if (refusal?.reason === "moves_end_otherwise" || refusal?.reason === "moves_unfinished") {
      const sure = await confirm({
        title: t("relay.check_failed"),
        text: await explained(refusal),
        action: t("relay.attach_anyway"),
      });
      if (sure) refusal = await connection.attempt({ ...wanted, anyway: true });
    }
    if (!refusal) onClose();
    return refusal;
  }
  const { onSubmit, run, problem } = useSubmission(() => attach(text));

  return (
    <Dialog title={t("relay.attach")} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <label class="field">
          {t("relay.paste")}
          <textarea
            rows={8}
            required
            spellcheck={false}
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        </label>
        {pairing.moves && <p class="note">{t("relay.replaces")}</p>}
        {problem}
        <div class="buttons">
          <button type="submit" class="primary">
            {t("relay.check_and_attach")}
          </button>
          <FileButton label={t("relay.file")} onChoose={([file]) => file && run(() => attach(file))} />
        </div>
      </form>
    </Dialog>
  );
}
