import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { rich, t } from "../../i18n/t";
import { studyPath } from "../../lib/paths";
import { navigate } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { fetchJson } from "../../net/http";
import type { StudySummary } from "../../net/messages";
import type { Problem } from "../../net/problems";
import { copyFrom } from "../../ui/clipboard";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { Switch, TextField } from "../../ui/fields";
import { showToast } from "../../ui/notices";
import { siteAddress } from "../../ui/share-link";
import { useSubmission } from "../../ui/submission";
import { draftOf, isSame, keepDraft } from "./drafts";
import { refetchStudy } from "./open-study";
import { recordText } from "./record-api";
import { recordOf } from "./subject";
import type { Analysis } from "./use-analysis";

interface SaveDialogProps {
  analysis: Analysis;
  onClose: () => void;
}

export function SaveDialog(props: SaveDialogProps): JSX.Element {
  const { player } = useStore(connection.session);
  const { study } = props.analysis.subject;
  return (
    <Dialog title={t("study.save_title")} onClose={props.onClose}>
      {player?.member ? (
        <SaveForm {...props} own={study?.owner.id === player.id ? study : undefined} />
      ) : (
        <p>{rich("study.for_members", { login: "/login", register: "/register" })}</p>
      )}
    </Dialog>
  );
}

function SaveForm({ analysis, own, onClose }: SaveDialogProps & { own?: StudySummary }): JSX.Element {
  const { subject, tree, line, ply } = analysis;
  const { black, white } = subject.names;
  // What is not touched here stays as another device may have left it.
  const [changed, setChanged] = useState<{ name?: string; shared?: boolean }>({});
  const title = black && white ? t("analysis.against", { black, white }).slice(0, 60) : "";
  const { name = subject.study?.name ?? title, shared = own?.shared ?? false } = changed;
  const link = useRef<HTMLInputElement>(null);

  async function save(over?: StudySummary): Promise<Problem | null> {
    const query = new URLSearchParams({ name, shared: `${shared}`, encoding: "utf-8" });
    if (over) query.set("revision", `${over.revision}`);
    const [body, before] = [recordText(recordOf(subject, tree)), draftOf(subject)];
    try {
      const saved = await fetchJson<StudySummary>(`studies${over ? `/${over.study}` : ""}?${query}`, {
        method: "POST",
        body,
      });
      if (over) await refetchStudy(saved.study);
      else navigate(`${studyPath(saved.study)}?line=${line}&move=${ply}`);
      // What was done while it was on its way is still unsaved.
      const since = draftOf(subject);
      keepDraft(subject, null);
      if (!isSame(before, since)) keepDraft({ ...subject, key: saved.study, tree, study: saved }, since);
      showToast(t("study.saved"));
      // Its link is then there to copy.
      if (!over || !saved.shared || over.shared) onClose();
      return null;
    } catch (failure) {
      if ((failure as Problem).reason === "no_such_study") return { words: () => t("study.deleted") };
      if (!over || (failure as Problem).reason !== "study_changed") return failure as Problem;
      return refetchStudy(over.study).then(
        () => ({ words: () => t("study.merged") }),
        (unfetched: Problem) => unfetched,
      );
    }
  }

  async function remove({ study, name: saved }: StudySummary): Promise<Problem | null> {
    if (
      !(await confirm({
        title: t("study.delete_title"),
        text: t("study.delete_text", { name: saved }),
        action: t("study.delete"),
      }))
    )
      return null;
    try {
      await fetchJson(`studies/${study}/delete`, { method: "POST" });
      navigate("/study", { replace: true });
      keepDraft(subject, null);
      return null;
    } catch (failure) {
      return failure as Problem;
    }
  }

  async function copyLink(): Promise<void> {
    showToast(t(link.current && (await copyFrom(link.current)) ? "share.copied" : "share.not_copied"));
  }

  const { onSubmit, run, problem } = useSubmission(() => save(own));
  return (
    <form class="stack" onSubmit={onSubmit}>
      <TextField
        label={t("study.name")}
        value={name}
        onChange={(text) => setChanged({ ...changed, name: text })}
      />
      <Switch
        label={t("study.by_link")}
        detail={t("study.by_link_detail")}
        on={shared}
        onChange={(on) => setChanged({ ...changed, shared: on })}
      />
      {own?.shared && (
        <div class="inline-form">
          <input
            ref={link}
            readOnly
            aria-label={t("study.link")}
            value={siteAddress() + studyPath(own.study)}
          />
          <button type="button" onClick={copyLink}>
            {t("button.copy")}
          </button>
        </div>
      )}
      {problem}
      <div class="buttons">
        <button type="submit" class="primary">
          {t("study.save")}
        </button>
        {own && (
          <>
            <button type="button" onClick={() => run(() => save())}>
              {t("study.save_copy")}
            </button>
            <button type="button" onClick={() => run(() => remove(own))}>
              {t("study.delete")}
            </button>
          </>
        )}
      </div>
    </form>
  );
}
