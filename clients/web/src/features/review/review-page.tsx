import type { JSX } from "preact";
import { navigate } from "../../lib/router";
import type { GameCode } from "../../net/messages";
import { gamePath } from "../../shared/paths";
import { Study } from "./study";
import { WithGame } from "./with-game";

export function ReviewPage({ game }: { game: GameCode }): JSX.Element {
  return (
    <WithGame game={game}>
      {(reviewed) => <Study reviewed={reviewed} onLeave={() => navigate(gamePath(game))} />}
    </WithGame>
  );
}
