import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Player, TournamentMessage } from "../../../net/messages";
import { lazy } from "../../../ui/lazy";

const ScorecardDialog = lazy(async () => (await import("./scorecard-dialog")).ScorecardDialog, "scorecard");

/** The dialog with one player's games, if it is open, and the function that opens it. */
export function useScorecard(
  state: TournamentMessage,
  directs: boolean,
): [dialog: JSX.Element | null, open: (player: Player) => void] {
  const [player, open] = useState<Player | null>(null);
  return [
    player && <ScorecardDialog state={state} player={player} directs={directs} onClose={() => open(null)} />,
    open,
  ];
}
