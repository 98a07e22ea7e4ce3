import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import type { TournamentMessage } from "../../net/messages";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import { Dialog } from "../../ui/dialog";
import { lazy } from "../../ui/lazy";
import { showError } from "../../ui/notices";
import { saveFile } from "../../ui/save-file";
import { exportStandings } from "./api";

const Share = lazy(async () => (await import("./share")).Share, "share");
const LogDialog = lazy(async () => (await import("./log-dialog")).LogDialog, "log");
const RatingFileDialog = lazy(async () => (await import("./rating-file-dialog")).RatingFileDialog, "elo");

/** A tournament's other pages, its log and its files. */
export function Links({ state, directs }: { state: TournamentMessage; directs: boolean }): JSX.Element {
  const { tournament, round, settings, arena } = state;
  const hasBegun = round > 0 || !!arena?.pairings;
  const [dialog, setDialog] = useState<"share" | "log" | "elo" | null>(null);
  const close = (): void => setDialog(null);
  const opener = (which: typeof dialog, label: string): JSX.Element => (
    <button type="button" class="link" aria-haspopup="dialog" onClick={() => setDialog(which)}>
      {label}
    </button>
  );
  const saveStandings = (): Promise<void> =>
    exportStandings(tournament).then((file) => saveFile(file, `othello-${tournament}.csv`), showError);
  return (
    <div class="links of-tournament">
      <a href={`${tournamentPath(tournament)}/wall`}>{t("tournament.wall")}</a>
      {!arena && <a href={`${tournamentPath(tournament)}/print`}>{t("tournament.print")}</a>}
      {state.status !== "waiting" && opener("share", t("button.share"))}
      {state.status === "waiting" && arena && opener("share", t("tournament.invite"))}
      {opener("log", t("tournament.log"))}
      {round > 0 && !arena && !settings.games_per_pairing && opener("elo", t("tournament.rating_file"))}
      {hasBegun && (
        <button type="button" class="link" onClick={saveStandings}>
          {t("tournament.csv")}
        </button>
      )}
      {hasBegun && (!settings.over_the_board || !!state.recorded_games) && (
        <ExportButton
          look="link"
          name={`othello-${tournament}`}
          scope="all"
          drawn={settings.terms.balanced}
          turnable={settings.terms.first === "white"}
          write={(style) => fetchExport(`tournaments/${tournament}`, style)}
        >
          {state.recorded_games === state.real_games
            ? t("tournament.all_games")
            : t("tournament.recorded_games")}
        </ExportButton>
      )}
      {dialog === "log" && <LogDialog state={state} onClose={close} />}
      {dialog === "elo" && <RatingFileDialog state={state} directs={directs} onClose={close} />}
      {dialog === "share" && (
        <Dialog title={t("tournament.share")} onClose={close}>
          <Share state={state} />
        </Dialog>
      )}
    </div>
  );
}
