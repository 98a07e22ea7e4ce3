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
import { keepDraft } from "./drafts";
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
  const [name, setName] = useState(
    subject.study?.name ?? (black && white ? t("analysis.against", { black, white }).slice(0, 60) : ""),
  );
  const [shared, setShared] = useState(own?.shared ?? false);
  const link = useRef<HTMLInputElement>(null);
  const dropDraft = (): void => keepDraft(subject.key, subject.tree, subject.tree);

  async function save(over?: StudySummary): Promise<Problem | null> {
    const query = new URLSearchParams({
      name,
      shared: `${shared}`,
      ...(over && { revision: `${over.revision}` }),
    });
    const body = recordText(recordOf(subject, tree));
    try {
      const saved = await fetchJson<StudySummary>(`studies${over ? `/${over.study}` : ""}?${query}`, {
        method: "POST",
        body,
      });
      if (over) await refetchStudy(saved.study);
      else navigate(`${studyPath(saved.study)}?line=${line}&move=${ply}`);
      dropDraft();
      showToast(t("study.saved"));
      // Its link is then there to copy.
      if (!over || !saved.shared || over.shared) onClose();
      return null;
    } catch (failure) {
      if (!over || (failure as Problem).reason !== "study_changed") return failure as Problem;
      return refetchStudy(over.study).then(
        () => ({ words: () => t("study.merged") }),
        (unfetched: Problem) => unfetched,
      );
    }
  }

  async function remove({ study, name: title }: StudySummary): Promise<Problem | null> {
    if (
      !(await confirm({
        title: t("study.delete_title"),
        text: t("study.delete_text", { name: title }),
        action: t("study.delete"),
      }))
    )
      return null;
    try {
      await fetchJson(`studies/${study}/delete`, { method: "POST" });
      navigate("/study", { replace: true });
      dropDraft();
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
      <TextField label={t("study.name")} value={name} onChange={setName} />
      <Switch
        label={t("study.by_link")}
        detail={t("study.by_link_detail")}
        on={shared}
        onChange={setShared}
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
