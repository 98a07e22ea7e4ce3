import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { tournamentPath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player, TournamentMessage } from "../../net/messages";
import { explain } from "../../net/problems";
import { fetchExport } from "../../shared/export/api";
import { ExportButton } from "../../shared/export/export-button";
import { Nameplate } from "../../shared/player/nameplate";
import { confirm } from "../../ui/confirm";
import { Dialog } from "../../ui/dialog";
import { request, showError } from "../../ui/notices";
import { Loading, MessagePage, useTitle } from "../../ui/page";
import { saveFile } from "../../ui/save-file";
import { ShareLink, siteAddress } from "../../ui/share-link";
import { exportStandings } from "./api";
import { Directing } from "./directing";
import { Entry } from "./entry";
import { Invited } from "./invitations";
import { Rounds } from "./rounds";
import { Standings } from "./standings";
import { type Followed, ownLiveBoard, useTournament } from "./use-tournament";
import { Wall } from "./wall";
import { settingsInWords, TournamentProgress } from "./words";

export function TournamentPage({ code, wall }: { code: string; wall: boolean }): JSX.Element {
  const [followed, refusal] = useTournament(code);
  useTitle(followed?.state.name ?? null);
  if (followed) return wall ? <Wall followed={followed} /> : <Overview followed={followed} />;
  if (refusal) return <MessagePage title="Cannot open this tournament">{explain(refusal)}</MessagePage>;
  return <Loading>Opening the tournament…</Loading>;
}

function Overview({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const { player, account } = useStore(connection.session);
  const directs = player?.id === state.director.id || account?.admin === true;
  const isOn = state.status === "waiting" || state.status === "playing";

  async function withdraw({ id, name }: Player): Promise<void> {
    const text = (
      <>
        <bdi>{name}</bdi> will not be paired again. A game that has begun goes on.
      </>
    );
    if (await confirm({ title: "Withdraw from the tournament?", text, action: "Withdraw" }))
      request({ type: "withdraw", tournament: state.tournament, player: id });
  }
  return (
    <div class="tournament">
      <section class="card stack" aria-label="About this tournament">
        <div>
          <h1>
            <bdi>{state.name}</bdi>
          </h1>
          <p class="muted">
            {settingsInWords(state.settings)} · directed by <Nameplate player={state.director} />
          </p>
        </div>
        <TournamentProgress followed={followed} />
        {(isOn || ownLiveBoard(state)) && <Entry state={state} onWithdraw={withdraw} />}
        <Links state={state} />
      </section>
      {directs && isOn && <Directing state={state} />}
      <div class="columns">
        {state.round > 0 ? (
          <Rounds state={state} directs={directs} />
        ) : (
          isOn && (
            <section class="card stack" aria-label="Invitation">
              <h2>Invite players</h2>
              <Share state={state} />
            </section>
          )
        )}
        <section class="card stack" aria-label="Standings">
          <h2>{state.round > 0 ? "Standings" : "Players"}</h2>
          <Standings state={state} onWithdraw={directs && isOn ? withdraw : undefined} />
          <Invited state={state} directs={directs} />
        </section>
      </div>
    </div>
  );
}

const Share = ({ state: { tournament } }: { state: TournamentMessage }): JSX.Element => (
  <ShareLink
    link={siteAddress() + tournamentPath(tournament)}
    label="Link to this tournament"
    code={tournament}
  >
    under “Join a game” on the home page
  </ShareLink>
);

function Links({ state }: { state: TournamentMessage }): JSX.Element {
  const { tournament, round, settings } = state;
  const [sharing, setSharing] = useState(false);
  const saveStandings = (): Promise<void> =>
    exportStandings(tournament).then((file) => saveFile(file, `othello-${tournament}.csv`), showError);
  return (
    <div class="links">
      <a href={`${tournamentPath(tournament)}/wall`}>Wall for a projector</a>
      {round > 0 && (
        <>
          <button type="button" class="link" onClick={() => setSharing(true)}>
            Share
          </button>
          <button type="button" class="link" onClick={saveStandings}>
            Standings as CSV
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
          All games
        </ExportButton>
      )}
      {sharing && (
        <Dialog title="Share this tournament" onClose={() => setSharing(false)}>
          <Share state={state} />
        </Dialog>
      )}
    </div>
  );
}
