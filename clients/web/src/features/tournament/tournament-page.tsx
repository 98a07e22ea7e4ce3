import type { JSX } from "preact";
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
import { ShareLink, siteAddress } from "../../ui/share-link";
import { exportStandings } from "./api";
import { Entry } from "./entry";
import { Invited } from "./invitations";

import { Standings } from "./standings";
import { type Followed, ownLiveBoard } from "./use-tournament";
import { WithTournament } from "./with-tournament";

import { settingsInWords, TournamentProgress } from "./words";
import "./tournament.lazy.css";

const Rounds = lazy(async () => (await import("./rounds")).Rounds);
const OwnBoards = lazy(async () => (await import("./own-boards")).OwnBoards);
const Directing = lazy(async () => (await import("./directing")).Directing, "director");

export const TournamentPage = ({ code }: { code: string }): JSX.Element => (
  <WithTournament code={code}>{(followed) => <Overview followed={followed} />}</WithTournament>
);

function Overview({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const { player, account } = useStore(connection.session);
  const directs = player?.id === state.director.id || account?.admin === true;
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
          </p>
        </div>
        <TournamentProgress followed={followed} />
        {(isOn || (ownLiveBoard(state) && !state.settings.all_at_once)) && (
          <Entry state={state} onWithdraw={withdraw} />
        )}
        <Links state={state} />
      </section>
      {directs && isOn && <Directing state={state} />}
      <div class="columns">
        {state.settings.all_at_once &&
          state.round > 0 &&
          player &&
          state.standings.some((each) => each.player.id === player.id) && (
            <OwnBoards key={player.id} tournament={state.tournament} player={player} />
          )}
        {state.round > 0 ? (
          <Rounds state={state} directs={directs} />
        ) : (
          isOn && (
            <section class="card stack" aria-label={t("tournament.invitation")}>
              <h2>{t("tournament.invite")}</h2>
              <Share state={state} />
            </section>
          )
        )}
        <section class="card stack" aria-label={t("tournament.standings")}>
          <h2>{state.round > 0 ? t("tournament.standings") : t("tournament.players")}</h2>
          <Standings state={state} onWithdraw={directs && isOn ? withdraw : undefined} />
          <Invited state={state} directs={directs} />
        </section>
      </div>
    </div>
  );
}

const Share = ({ state: { tournament } }: { state: TournamentMessage }): JSX.Element => (
  <ShareLink link={siteAddress() + tournamentPath(tournament)} label={t("tournament.link")} code={tournament}>
    {t("share.where")}
  </ShareLink>
);

function Links({ state }: { state: TournamentMessage }): JSX.Element {
  const { tournament, round, settings } = state;
  const [sharing, setSharing] = useState(false);
  const saveStandings = (): Promise<void> =>
    exportStandings(tournament).then((file) => saveFile(file, `othello-${tournament}.csv`), showError);
  return (
    <div class="links">
      <a href={`${tournamentPath(tournament)}/wall`}>{t("tournament.wall")}</a>
      {round > 0 && (
        <>
          <button type="button" class="link" onClick={() => setSharing(true)}>
            {t("button.share")}
          </button>
          <button type="button" class="link" onClick={saveStandings}>
            {t("tournament.csv")}
          </button>
        </>
      )}
      {round > 0 && !settings.over_the_board && (
        <ExportButton
          look="link"
          name={`othello-${tournament}`}
          scope="all"
          drawn={settings.terms.balanced}
          turnable={settings.terms.first === "white"}
          write={(style) => fetchExport(`tournaments/${tournament}`, style)}
        >
          {t("tournament.all_games")}
        </ExportButton>
      )}
      {sharing && (
        <Dialog title={t("tournament.share")} onClose={() => setSharing(false)}>
          <Share state={state} />
        </Dialog>
      )}
    </div>
  );
}
