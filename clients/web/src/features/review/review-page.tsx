import type { JSX } from "preact";
import { gamePath } from "../../lib/paths";
import { useParam } from "../../lib/router";
import type { GameCode } from "../../net/messages";
import { Study } from "./study";
import { WithGame } from "./with-game";

export function ReviewPage({ game }: { game: GameCode }): JSX.Element {
  const move = useParam("move");
  return (
    <WithGame game={game}>
      {(reviewed) => <Study reviewed={reviewed} closed={gamePath(game) + (move ? `?move=${move}` : "")} />}
    </WithGame>
  );
}
