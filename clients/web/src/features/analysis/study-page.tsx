import type { JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { StudyDocument } from "../../net/messages";
import { explain, type Problem } from "../../net/problems";
import { useFetched } from "../../net/use-fetched";
import { keptBoards } from "../../shared/study/kept-boards";
import { Loading, MessagePage } from "../../ui/page";
import { AnalysisView } from "./analysis-view";
import { keepDraft, storedDraft } from "./drafts";
import { openCopy } from "./open-copy";
import { refetchedStudy } from "./open-study";
import { subjectOf } from "./subject";

function NoStudy({ code, problem }: { code: string; problem: Problem }): JSX.Element {
  const { player } = useStore(connection.session);
  const isOwn = keptBoards().some((board) => board.key === code && board.player === player?.id);
  const draft = problem.reason === "no_such_study" && isOwn && storedDraft(code);
  function rescue(): void {
    if (!draft) return;
    openCopy(draft, draft.tree, "tab=variations");
    keepDraft({ ...draft, key: code }, null);
  }
  return (
    <MessagePage title={t("analysis.no_study")}>
      {explain(problem)}{" "}
      {draft && (
        <button type="button" class="link" onClick={rescue}>
          {t("analysis.rescue")}
        </button>
      )}
    </MessagePage>
  );
}

export function StudyPage({ code }: { code: string }): JSX.Element {
  const { value, problem } = useFetched<StudyDocument>(`studies/${encodeURIComponent(code)}`);
  const newer = useStore(refetchedStudy);
  const document = value && newer?.study.study === value.study.study ? newer : value;
  useEffect(() => () => refetchedStudy.set(null), []);
  const subject = useMemo(
    () =>
      document && {
        ...subjectOf(document.game, document.study.study),
        study: document.study,
        moves: "",
        result: null,
      },
    [document],
  );

  if (problem) return <NoStudy code={code} problem={problem} />;
  if (!subject) return <Loading>{t("game.loading")}</Loading>;
  const { study, name, owner, shared } = subject.study;
  return (
    <AnalysisView subject={subject}>
      <h2 class="origin">
        <bdi>{name}</bdi>
      </h2>
      <p class="muted origin">
        {rich(shared ? "analysis.shared_by" : "analysis.private_of", { name: <bdi>{shownName(owner)}</bdi> })}{" "}
        <a href={`/drills?study=${study}`}>{t("analysis.drill")}</a>
      </p>
    </AnalysisView>
  );
}
