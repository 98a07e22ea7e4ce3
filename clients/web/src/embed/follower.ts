import { Store } from "../lib/store";
import { type Instant, now } from "../lib/time";
import type { ErrorMessage, GameDocument, RoomMessage, ServerMessage } from "../net/messages";
import { Socket } from "../net/socket";

export interface View {
  game: (GameDocument & { at: Instant }) | null;
  /** Why there is nothing to show, for good. */
  obstacle: "unknown" | "closed" | "refused" | null;
  /** The game may have moved on unseen. */
  isLost: boolean;
}

const FIRST_RETRY_MS = 500;
const LONGEST_RETRY_MS = 15_000;
const FETCH_MS = 10_000;

const OBSTACLES: Partial<Record<ErrorMessage["code"], View["obstacle"]>> = {
  no_such_game: "unknown",
  members_only: "closed",
  banned: "refused",
  forbidden: "refused",
  bad_message: "refused",
  unsupported_protocol: "refused",
};

/** Fetches a game, and until that is over watches it as a guest who lasts as long as the page. */
export class Follower {
  readonly view = new Store<View>({ game: null, obstacle: null, isLost: false });

  private socket: Socket | null = null;
  private token: string | undefined;
  /** Held back until the first `state` of a connection, so that both change together. */
  private room: RoomMessage | null = null;
  private failures = 0;
  private timer = 0;

  constructor(private readonly code: string | null) {}

  start(): void {
    // A page may lie in a background tab for weeks, and holds no connection meanwhile.
    document.addEventListener("visibilitychange", () => this.view.value.game && this.connect());
    this.fetchGame();
  }

  private async fetchGame(): Promise<void> {
    if (!this.code) return this.giveUp("unknown");
    try {
      const response = await fetch(`/api/v1/games/${this.code}`, { signal: AbortSignal.timeout?.(FETCH_MS) });
      const body = await response.json();
      // No token was sent, which only a closed site minds.
      if (response.status === 401) return this.giveUp("closed");
      if (!response.ok) return this.refused(body);
      this.show(body);
      this.connect();
    } catch {
      this.retry();
    }
  }

  private get isSettled(): boolean {
    const { game, obstacle } = this.view.value;
    return obstacle !== null || game?.state.status === "finished" || game?.state.status === "aborted";
  }

  private connect(): void {
    this.disconnect();
    if (this.isSettled || document.hidden) return;
    this.socket = new Socket(
      { type: "hello", protocol: 1, token: this.token },
      { message: (message) => this.receive(message), lost: () => this.retry() },
    );
  }

  private disconnect(): void {
    clearTimeout(this.timer);
    this.socket?.close();
    this.socket = this.room = null;
  }

  private retry(atLeastMs = 0): void {
    this.disconnect();
    this.view.patch({ isLost: true });
    const backOff = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    // Jitter keeps all of a page's readers from returning in the same instant after a restart.
    this.timer = setTimeout(
      () => (this.view.value.game ? this.connect() : this.fetchGame()),
      atLeastMs + backOff * (0.5 + Math.random() / 2),
    );
  }

  private giveUp(obstacle: View["obstacle"]): void {
    this.disconnect();
    this.view.set({ game: null, obstacle, isLost: false });
  }

  private refused({ code, retry_after_ms }: ErrorMessage): void {
    const obstacle = OBSTACLES[code];
    if (code === "bad_token") this.token = undefined;
    if (obstacle) this.giveUp(obstacle);
    else this.retry(retry_after_ms);
  }

  private show({ room, state }: GameDocument): void {
    this.failures = 0;
    this.view.patch({ game: { room, state, at: now() }, isLost: false });
    if (this.isSettled) this.disconnect();
  }

  private receive(message: ServerMessage): void {
    const { game } = this.view.value;
    if (!game) return;
    switch (message.type) {
      case "welcome":
        this.token = message.token;
        this.socket?.send({ type: "watch", game: game.room.game });
        break;
      case "room":
        if (this.room) this.view.patch({ game: { ...game, room: message } });
        this.room = message;
        break;
      case "state":
        this.show({ room: this.room ?? game.room, state: message });
        break;
      case "error":
        this.refused(message);
        break;
    }
  }
}
