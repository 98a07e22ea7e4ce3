import type { JSX } from "preact";
import { facts, t } from "../../../i18n/t";
import type { TournamentMessage } from "../../../net/messages";
import { stageInWords } from "../words";

export function ArenaProgress({ state }: { state: TournamentMessage }): JSX.Element {
  const { status, entrant_count, arena, paused } = state;
  const isOn = status === "playing";
  return (
    <p class="progress">
      <b>{stageInWords(state)}</b>
      {" · "}
      {facts(
        t(status === "waiting" ? "tournament.entered" : "tournament.player_count", { count: entrant_count }),
        isOn && !!arena?.playing && t("arena.playing", { count: arena.playing }),
        isOn && paused && t("tournament.paused"),
      )}
    </p>
  );
}
