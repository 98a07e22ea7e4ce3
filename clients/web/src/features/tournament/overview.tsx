import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { shownName } from "../../i18n/names";
import { rich, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import type { Player } from "../../net/messages";
import { confirm } from "../../ui/confirm";
import { lazy } from "../../ui/lazy";
import { request } from "../../ui/notices";
import { About } from "./about";
import { Entry } from "./entry";
import { Invited } from "./invitations";
import { Links } from "./links";

import { Standings } from "./standings";
import { type Followed, isDirector, isShutOut, ownLiveBoard } from "./use-tournament";
import { TournamentProgress } from "./words";
import "./tournament.lazy.css";

const Share = lazy(async () => (await import("./share")).Share, "share");
const Rounds = lazy(async () => (await import("./rounds")).Rounds);
const OwnBoards = lazy(async () => (await import("./own-boards")).OwnBoards);
const Directing = lazy(async () => (await import("./directing")).Directing, "director");
const Draft = lazy(async () => (await import("./draft")).Draft, "draft");
const Bracket = lazy(async () => (await import("./bracket")).Bracket, "finals");
const OwnPart = lazy(async () => (await import("./own-part")).OwnPart, "scoring", "finals");
const ResultEntry = lazy(async () => (await import("./result-entry")).ResultEntry, "scoring");
const EntrantDialog = lazy(async () => (await import("./entrant-dialog")).EntrantDialog, "entrant");

export function Overview({ followed }: { followed: Followed }): JSX.Element {
  const { state } = followed;
  const session = useStore(connection.session);
  const { player } = session;
  const [edited, setEdited] = useState<string | null>(null);
  const [isPlaying, setPlaying] = useState(false);
  const directs = isDirector(followed, session);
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
      <About followed={followed}>
        <TournamentProgress followed={followed} />
        {((isOn && (placing || !isShutOut(followed))) ||
          (ownLiveBoard(state) && !state.settings.all_at_once)) && (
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
      </About>
      {directs && <Directing followed={followed} />}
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
