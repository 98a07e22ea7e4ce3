import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { TrayButton } from "../features/pairing/tray";
import { useStore } from "../lib/store";
import { connection } from "../net/connection";
import { PlayerDialog } from "../shared/player/player-dialog";
import { Icon } from "../ui/icon";
import { OptionsDialog } from "./options-dialog";

export function Header(): JSX.Element {
  const { player } = useStore(connection.session);
  const [dialog, setDialog] = useState<"player" | "options" | null>(null);
  const close = (): void => setDialog(null);
  return (
    <header class="site-header">
      <TrayButton />
      <a class="brand" href="/">
        <i class="chip random" />
        <span>Othello</span>
      </a>
      <nav aria-label="Site">
        <a class="button quiet roomy" href="/tournaments">
          Tournaments
        </a>
        <a class="button quiet roomy" href="/leaderboard">
          Leaderboard
        </a>
        <a class="button quiet rules-link" href="/rules">
          Rules
        </a>
        {player && !player.member && (
          <a class="button quiet roomy" href="/login">
            Log in
          </a>
        )}
        {player && (
          <button
            type="button"
            class="quiet whoami"
            aria-haspopup="dialog"
            onClick={() => setDialog("player")}
          >
            <Icon name="person" />
            <span class="unseen">Playing as </span>
            <bdi>{player.name}</bdi>
          </button>
        )}
        <button
          type="button"
          class="quiet"
          aria-label="Options"
          aria-haspopup="dialog"
          onClick={() => setDialog("options")}
        >
          <Icon name="sliders" />
        </button>
      </nav>
      {dialog === "player" && player && <PlayerDialog player={player} onClose={close} />}
      {dialog === "options" && <OptionsDialog onClose={close} />}
    </header>
  );
}
