import type { ComponentType, JSX } from "preact";
import { Diagram } from "../../board/diagram";
import { gap, rich, sentences, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { NewGame } from "../../shared/new-game/new-game";
import { useOwnGames } from "../../shared/use-own-games";
import { useTitle } from "../../ui/page";
import { JoinByCode } from "./join-by-code";
import { LiveGames, OpenGames, useLobby } from "./lobby";
import { EndedGames, RecentGames, UnfinishedGames, WaitingGames } from "./my-games";
import { OnVacation } from "./on-vacation";
import "./home.lazy.css";

const HERO_BOARD = "----------XO-O----XXOO---OXOXOO--XXXOXO---OOXX-----OX-----------";

interface HomePageProps {
  /** The slow challenges that are open. */
  Challenges: ComponentType;
  /** Shown to members, above their unfinished games. */
  Invitations: ComponentType;
  /** Shown beside the new-game form, if the server has a lobby. */
  QuickPairing: ComponentType;
}

export function HomePage({ Challenges, Invitations, QuickPairing }: HomePageProps): JSX.Element {
  useTitle(null);
  const { player, site } = useStore(connection.session);
  // After a change of player, the list is the earlier one's for a moment.
  const waiting = (useOwnGames({ my_turn: true }) ?? []).filter(
    ({ players, turn }) => turn && players[turn]?.id === player?.id,
  );
  const lobby = useLobby(site?.lobby ?? false);
  return (
    <div class="home">
      {player && waiting.length > 0 ? (
        <WaitingGames games={waiting} player={player} />
      ) : (
        <Hero closed={site?.closed} />
      )}
      {player?.member && !player.member.bot && <OnVacation key={`vacation ${player.id}`} />}
      <Challenges />
      {player && <EndedGames key={`ended ${player.id}`} player={player} />}
      {player?.member && <Invitations key={`invited ${player.id}`} />}
      {player && <UnfinishedGames key={player.id} player={player} waiting={waiting} />}
      <NewGame />
      <div class="stack">
        <JoinByCode />
        {site?.lobby && <QuickPairing />}
        {lobby && <OpenGames lobby={lobby} player={player} />}
      </div>
      {lobby && <LiveGames lobby={lobby} />}
      {player && <RecentGames key={`recent ${player.id}`} player={player} />}
    </div>
  );
}

const Hero = ({ closed }: { closed?: boolean }): JSX.Element => (
  <div class="hero">
    <div class="hero-board" aria-hidden="true">
      <Diagram board={HERO_BOARD} />
    </div>
    <h1>{t("home.heading")}</h1>
    <p>
      {sentences(t("home.pitch"), !closed && t("home.no_account"))}
      {gap()}
      {rich("home.learn", { rules: "/rules" })}
    </p>
  </div>
);
