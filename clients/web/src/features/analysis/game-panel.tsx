import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { withParams } from "../../lib/router";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { isOn } from "../../net/site";
import { ExportButton } from "../../shared/export/export-button";
import { OpeningName } from "../../shared/game-view/opening-name";
import { PlayFromHere } from "../../shared/new-game/play-from-here";
import { fragmentOf } from "../../shared/study/record-address";
import { isAnnotated } from "../../shared/study/tree";
import { timeControlName } from "../../shared/words";
import { lazy } from "../../ui/lazy";
import { isSame } from "./drafts";
import { exportRecord } from "./record-api";
import { recordOf } from "./subject";
import type { Analysis } from "./use-analysis";
import { whereAndWhen } from "./where-and-when";

const SaveDialog = lazy(async () => (await import("./save-dialog")).SaveDialog, "study", "share");

interface GamePanelProps {
  analysis: Analysis;
  /** Of its review, if that is open. */
  findings?: JSX.Element;
  children: ComponentChildren;
}

/** What is on the board, and what can be done with the whole of it. */
export function GamePanel({ analysis, findings, children }: GamePanelProps): JSX.Element {
  const { subject, tree, line, path, ply, shown } = analysis;
  const { record, study, first, position } = subject;
  const { site, player } = useStore(connection.session);
  const [isSaving, setSaving] = useState(false);
  const isOwn = study !== undefined && study.owner.id === player?.id;
  const isUnsaved = isOwn && !isSame(tree, subject.tree);
  const review = subject.moves
    ? withParams({ review: 1 })
    : `/replay?review=1#${fragmentOf({ first, position, moves: line })}`;
  return (
    <div class="panel">
      {findings}
      <section class="card game-info" aria-label={t("game.about")}>
        {children}
        {record?.clock && <p>{timeControlName(record.clock)}</p>}
        {record && whereAndWhen(record) && (
          <p class="muted origin">
            <bdi>{whereAndWhen(record)}</bdi>
          </p>
        )}
        <OpeningName
          name={
            !findings && record?.moves.startsWith(path)
              ? record.openings.findLast((each) => each.ply <= ply)?.name
              : null
          }
        />
        {isUnsaved && <p class="note origin">{t("analysis.unsaved")}</p>}
        <div class="buttons origin">
          {site?.review && line && !findings && (
            <a class={subject.moves ? "button primary" : "button"} href={review}>
              {t("game.review")}
            </a>
          )}
          {isOn("study") && (
            <button
              type="button"
              class={isUnsaved ? "primary" : undefined}
              aria-haspopup="dialog"
              onClick={() => setSaving(true)}
            >
              {t(isOwn ? "analysis.save_own" : "analysis.save")}
            </button>
          )}
          <PlayFromHere position={shown} />
          <ExportButton
            name="othello-game"
            scope="one"
            drawn={subject.opening_plies > 0}
            annotated={isAnnotated(tree)}
            turnable={first === "white" && !position}
            write={(style) => exportRecord(recordOf(subject, tree), style)}
          >
            {t("game.export")}
          </ExportButton>
        </div>
        <div class="links">
          <a href="/replay">{t("analysis.open_another")}</a>
          {isOn("study") && <a href="/study">{t("site.study")}</a>}
        </div>
      </section>
      {isSaving && <SaveDialog analysis={analysis} onClose={() => setSaving(false)} />}
    </div>
  );
}
