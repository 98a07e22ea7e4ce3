import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { rich, t } from "../../i18n/t";
import { tournamentPath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player, TournamentMessage } from "../../net/messages";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import { Nameplate } from "../../shared/player/nameplate";
import { isSlow } from "../../shared/slow";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { lazy } from "../../ui/lazy";
import { request, showError } from "../../ui/notices";
import { saveFile } from "../../ui/save-file";
import { exportStandings } from "./api";
import { Entry } from "./entry";
import { Invited } from "./invitations";

import { Standings } from "./standings";
import { type Followed, isDirector, ownLiveBoard } from "./use-tournament";
import { settingsInWords, TournamentProgress } from "./words";
import "./tournament.lazy.css";

const Share = lazy(async () => (await import("./share")).Share);
const Rounds = lazy(async () => (await import("./rounds")).Rounds);
const OwnBoards = lazy(async () => (await import("./own-boards")).OwnBoards);
const Directing = lazy(async () => (await import("./directing")).Directing, "director");
const Draft = lazy(async () => (await import("./draft")).Draft, "draft");
const Bracket = lazy(async () => (await import("./bracket")).Bracket, "finals");
const OwnPart = lazy(async () => (await import("./own-part")).OwnPart, "scoring", "finals");
const ResultEntry = lazy(async () => (await import("./result-entry")).ResultEntry, "scoring");
const EntrantDialog = lazy(async () => (await import("./entrant-dialog")).EntrantDialog, "entrant");
const LogDialog = lazy(async () => (await import("./log-dialog")).LogDialog, "log");
const RatingFileDialog = lazy(async () => (await import("./rating-file-dialog")).RatingFileDialog, "elo");

export function Overview({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const session = useStore(connection.session);
  const { player } = session;
  const [edited, setEdited] = useState<string | null>(null);
  const [isPlaying, setPlaying] = useState(false);
  const directs = isDirector(state, session);
  const placing = state.standings.find((each) => each.player.id === player?.id);
  const isOn = state.status === "waiting" || state.status === "playing";

  async function withdraw(entrant: Player): Promise<void> {
    const text = rich("tournament.withdraw_text", { name: <bdi>{shownName(entrant)}</bdi> });
    if (
      await confirm({
        title: t("tournament.withdraw_question"),
        text,
        action: t(entrant.id === player?.id ? "tournament.withdraw_self" : "tournament.withdraw"),
      })
    )
      request({ type: "withdraw", tournament: state.tournament, player: entrant.id });
  }
  return (
    <div class="tournament">
      <section class="card stack" aria-label={t("tournament.about")}>
        <div>
          <h1>
            <bdi>{state.name}</bdi>
          </h1>
          <p class="muted">
            {settingsInWords(state.settings)} ·{" "}
            {rich("tournament.directed_by", {
              name: <Nameplate player={state.director} slow={isSlow(state.settings.terms)} />,
            })}
            {state.co_directors?.map((each) => (
              <Fragment key={each.id}>
                , <Nameplate player={each} />
              </Fragment>
            ))}
          </p>
        </div>
        <TournamentProgress followed={followed} />
        {(isOn || (ownLiveBoard(state) && !state.settings.all_at_once)) && (
          <Entry state={state} onWithdraw={withdraw} />
        )}
        {placing && !state.settings.all_at_once && (!directs || isPlaying) && (
          <OwnPart state={state} placing={placing} />
        )}
        {placing && directs && !isPlaying && state.round > 0 && state.settings.over_the_board && (
          // A director has the pencils and the entry of results for all else.
          <button type="button" onClick={() => setPlaying(true)}>
            {t("tournament.own_board")}
          </button>
        )}
        <Links state={state} directs={directs} />
      </section>
      {directs && <Directing state={state} />}
      <div class="columns">
        {directs && state.drafting && <Draft state={state} />}
        {directs && isOn && state.pairings.boards.some(({ game, score }) => !game && !score) && (
          <ResultEntry key={state.round} state={state} />
        )}
        {state.bracket && <Bracket state={state} directs={directs} />}
        {state.settings.all_at_once && state.round > 0 && player && placing && (
          <OwnBoards key={player.id} tournament={state.tournament} player={player} />
        )}
        {state.round > 0 ? (
          <Rounds state={state} directs={directs} />
        ) : (
          state.status === "waiting" && (
            <section class="card stack" aria-label={t("tournament.invitation")}>
              <h2>{t("tournament.invite")}</h2>
              <Share state={state} />
            </section>
          )
        )}
        <section class="card stack" aria-label={t("tournament.standings")}>
          <h2>{state.round > 0 ? t("tournament.standings") : t("tournament.players")}</h2>
          <Standings
            state={state}
            onWithdraw={directs && isOn ? withdraw : undefined}
            onEdit={directs ? setEdited : undefined}
          />
          <Invited state={state} directs={directs} />
        </section>
      </div>
      {edited && <EntrantDialog state={state} player={edited} onClose={() => setEdited(null)} />}
    </div>
  );
}

function Links({ state, directs }: { state: TournamentMessage; directs: boolean }): JSX.Element {
  const { tournament, round, settings } = state;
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
    <div class="links">
      <a href={`${tournamentPath(tournament)}/wall`}>{t("tournament.wall")}</a>
      <a href={`${tournamentPath(tournament)}/print`}>{t("tournament.print")}</a>
      {state.status !== "waiting" && opener("share", t("button.share"))}
      {opener("log", t("tournament.log"))}
      {round > 0 && (
        <>
          {opener("elo", t("tournament.rating_file"))}
          <button type="button" class="link" onClick={saveStandings}>
            {t("tournament.csv")}
          </button>
        </>
      )}
      {round > 0 && (!settings.over_the_board || !!state.recorded_games) && (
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
