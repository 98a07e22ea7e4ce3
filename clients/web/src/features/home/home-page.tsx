import type { ComponentType, JSX } from "preact";
import { Diagram } from "../../board/diagram";
import { gap, rich, sentences, t } from "../../i18n/t";
import { useStore } from "../../lib/store";
import { connection } from "../../net/connection";
import { NewGame } from "../../shared/new-game/new-game";
import { useTitle } from "../../ui/page";
import { JoinByCode } from "./join-by-code";
import { LiveGames, OpenGames, useLobby } from "./lobby";
import { RecentGames, UnfinishedGames } from "./my-games";

const HERO_BOARD = "----------XO-O----XXOO---OXOXOO--XXXOXO---OOXX-----OX-----------";

interface HomePageProps {
  /** Shown to members, above their unfinished games. */
  Invitations: ComponentType;
  /** Shown beside the new-game form, if the server has a lobby. */
  QuickPairing: ComponentType;
}

export function HomePage({ Invitations, QuickPairing }: HomePageProps): JSX.Element {
  useTitle(null);
  const { player, site } = useStore(connection.session);
  const lobby = useLobby(site?.lobby ?? false);
  return (
    <div class="home">
      <div class="hero">
        <div class="hero-board" aria-hidden="true">
          <Diagram board={HERO_BOARD} />
        </div>
        <h1>{t("home.heading")}</h1>
        <p>
          {sentences(t("home.pitch"), !site?.closed && t("home.no_account"))}
          {gap()}
          {rich("home.learn", { rules: "/rules" })}
        </p>
      </div>
      {player?.member && <Invitations key={`invited ${player.id}`} />}
      {player && <UnfinishedGames key={player.id} player={player} />}
      <NewGame />
      <div class="stack">
        <JoinByCode />
        {site?.lobby && <QuickPairing />}
        {lobby && <OpenGames lobby={lobby} player={player} />}
        <p class="card">
          {rich("home.tournaments", { tournaments: "/tournaments" })}
          <br />
          {rich("home.replay", { replay: "/replay" })}
        </p>
      </div>
      {lobby && <LiveGames lobby={lobby} />}
      {player && <RecentGames key={`recent ${player.id}`} player={player} />}
    </div>
  );
}
