import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatInstant } from "../../../i18n/format";
import { shownName } from "../../../i18n/names";
import { rich, t } from "../../../i18n/t";
import { setParams, useParam } from "../../../lib/router";
import { connection } from "../../../net/connection";
import type { Report } from "../../../net/messages";
import { useQuery } from "../../../net/use-query";
import { Nameplate } from "../../../shared/player/nameplate";
import { Dialog } from "../../../ui/dialog";
import { Choice } from "../../../ui/fields";
import { NoteField } from "../../../ui/note-field";
import { showToast } from "../../../ui/notices";
import { focusPage } from "../../../ui/page";
import { ProblemNote, useSubmission } from "../../../ui/submission";
import { logPath, Who } from "./dossier";
import { Evidence } from "./evidence";
import { Paging, usePageStart } from "./paging";
import { useSanctions } from "./sanctions";

const REFRESH_MS = 30_000;

interface ReportsProps {
  /** Hears how many are open, with each answer. */
  onCount: (open: number) => void;
}

export function Reports({ onCount }: ReportsProps): JSX.Element {
  const closed = useParam("closed") !== null;
  const after = usePageStart();
  return (
    <section class="stack" aria-label={t("admin.reports")}>
      <div class="card">
        <Choice
          legend={t("admin.reports")}
          value={closed ? "closed" : "open"}
          choices={[
            ["open", t("queue.open")],
            ["closed", t("queue.closed")],
          ]}
          onChange={(which) => setParams({ closed: which === "closed" ? 1 : null, from: null })}
        />
      </div>
      <Page key={`${closed} ${after}`} closed={closed} after={after} onCount={onCount} />
    </section>
  );
}

function Page({
  closed,
  after,
  onCount,
}: ReportsProps & { closed: boolean; after: number | null }): JSX.Element {
  const [page, reload] = useQuery({ type: "list_reports", closed, after }, "reports", REFRESH_MS);
  const [closing, setClosing] = useState<Report | null>(null);
  const sanctions = useSanctions(reload);
  useEffect(() => void (page?.type === "reports" && onCount(page.open)), [page]);
  if (page?.type !== "reports") return <ProblemNote problem={page} />;

  const whyEmpty = after !== null ? "queue.no_more" : closed ? "queue.none_closed" : "queue.none_open";
  return (
    <>
      {page.reports.length === 0 && <p class="empty">{t(whyEmpty)}</p>}
      {page.reports.map((report) => (
        <Card
          key={report.report}
          report={report}
          sanctions={sanctions.buttons(report.accused)}
          onClose={() => setClosing(report)}
        />
      ))}
      <Paging next={page.next} />
      {sanctions.dialog}
      {closing && <CloseDialog report={closing} onDone={reload} onClose={() => setClosing(null)} />}
    </>
  );
}

interface CardProps {
  report: Report;
  sanctions: JSX.Element[];
  onClose: () => void;
}

function Card({ report, sanctions, onClose }: CardProps): JSX.Element {
  const { accused, reporter, comment, closed_at } = report;
  const title = t(`queue.title.${report.kind}`, { number: `${report.report}` });
  return (
    <article class="card stack" aria-label={title}>
      <h2>{title}</h2>
      <Who dossier={accused} />
      <Evidence report={report} />
      <div>
        <p class="muted">
          {rich("queue.made", { name: <Nameplate player={reporter} />, time: formatInstant(report.made_at) })}
        </p>
        {comment && (
          <blockquote>
            <bdi>{comment}</bdi>
          </blockquote>
        )}
        {closed_at !== null && (
          <p class="muted">{t("queue.closed_at", { time: formatInstant(closed_at) })}</p>
        )}
      </div>
      <div class="buttons">
        {accused.player.name !== "Anonymous" && sanctions}
        <a class="button" href={logPath(accused.player)} onClick={focusPage}>
          {t("admin.history")}
        </a>
        {closed_at === null && (
          <button type="button" class="primary" aria-haspopup="dialog" onClick={onClose}>
            {t("queue.close")}
          </button>
        )}
      </div>
    </article>
  );
}

interface CloseDialogProps {
  report: Report;
  onDone: () => void;
  onClose: () => void;
}

function CloseDialog({ report: { report, accused }, onDone, onClose }: CloseDialogProps): JSX.Element {
  const [note, setNote] = useState("");
  const number = `${report}`;
  const { onSubmit, problem } = useSubmission(async () => {
    const refusal = await connection.attempt({ type: "close_report", report, note: note.trim() || null });
    onDone();
    if (refusal) return refusal;
    onClose();
    showToast(t("queue.is_closed", { number }));
    return null;
  });
  return (
    <Dialog title={t("queue.close_question", { number })} insists={note !== ""} onClose={onClose}>
      <form class="stack" onSubmit={onSubmit}>
        <p>{rich("queue.close_text", { name: <bdi>{shownName(accused.player)}</bdi> })}</p>
        <NoteField label={t("admin.note")} value={note} onChange={setNote} />
        {problem}
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {t("button.cancel")}
          </button>
          <button type="submit" class="primary">
            {t("queue.close")}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
