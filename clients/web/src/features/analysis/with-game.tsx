import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { catalogue } from "../../i18n/catalogue";
import { rich, t } from "../../i18n/t";
import { gamePath } from "../../lib/paths";
import { useStore } from "../../lib/store";
import type { GameCode } from "../../net/messages";
import { useGameClient } from "../../shared/followed-games";
import { GameToCome } from "../../shared/game-view/game-to-come";
import { MessagePage } from "../../ui/page";
import { type ReviewedGame, reviewedGameOf } from "./reviewed-game";

interface WithGameProps {
  game: GameCode;
  children: (reviewed: ReviewedGame) => JSX.Element;
}

/** Follows a finished game, so that its players can still offer each other a rematch. */
export function WithGame({ game: code, children }: WithGameProps): JSX.Element {
  const { game, refusal } = useStore(useGameClient(code).view);
  const reviewed = useMemo(
    () => game && reviewedGameOf(game),
    [game?.state.version, game?.me, catalogue.value.language],
  );
  if (!reviewed) return <GameToCome code={code} refusal={refusal} />;
  if (reviewed.result) return children(reviewed);
  return (
    <MessagePage title={t("review.none")}>{rich("review.unfinished", { game: gamePath(code) })}</MessagePage>
  );
}
