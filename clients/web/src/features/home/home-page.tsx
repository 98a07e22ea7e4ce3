import type { ComponentType, JSX } from "preact";
import { Diagram } from "../../board/diagram";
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
        <h1>Play Othello with a friend</h1>
        <p>
          Start a game, send the link, and play, or take on the computer.
          {!site?.closed && " No account needed."} <a href="/rules">Learn the rules</a> in a minute.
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
          With a club or a class? Run or enter a <a href="/tournaments">tournament</a>.<br />
          Played somewhere else? <a href="/replay">Replay a game</a> from its moves or a file.
        </p>
      </div>
      {lobby && <LiveGames lobby={lobby} />}
      {player && <RecentGames key={`recent ${player.id}`} player={player} />}
    </div>
  );
}
