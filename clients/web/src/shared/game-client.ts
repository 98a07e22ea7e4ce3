import { replay } from "../board/rules";
import { sentences, t } from "../i18n/t";
import { onReturn } from "../lib/lifecycle";
import { Store } from "../lib/store";
import { now } from "../lib/time";
import { connection, retryDelay } from "../net/connection";
import type {
  ClientMessage,
  Color,
  GameCode,
  RoomMessage,
  ServerMessage,
  Square,
  StateMessage,
} from "../net/messages";
import { explained } from "../net/problems";
import { showToast } from "../ui/notices";
import { ComputerDelay } from "./computer-delay";
import type { Game, GameSnapshot } from "./game";
import { ownColor } from "./own-color";
import { isSlow } from "./slow";

const KEPT_CHAT_LINES = 200;

/** Follows one game across connections, and delivers this player's moves to it. */
export class GameClient {
  readonly view = new Store<GameSnapshot>({ game: null, pending: null, chat: [], lines: [], refusal: null });

  private me: Color | null = null;
  /** Set from `joined` to the next `state`. The `room` is held back meanwhile, so both change together. */
  private joining = true;
  /** The server has answered the request to follow, on this connection. */
  private isFollowing = false;
  private room: Pick<Game, "room" | "roomAt"> | null = null;
  private lines: string[] = [];
  private resendTimer = 0;
  /** Whether the viewer is looking at the game, and what the server has been told about that. */
  private visible = false;
  private told = false;
  /** The clocks were read from a message that may have come long before. */
  private isDoubtful = false;

  constructor(readonly code: GameCode) {}

  /** Returns the function that stops following. */
  follow(): () => void {
    const delay = new ComputerDelay(this.view, (message) => this.receive(message));
    const unsubscribe = connection.subscribe({
      request: () => {
        this.isFollowing = false;
        return this.followRequest();
      },
      onMessage: (message) => "game" in message && message.game === this.code && delay.take(message),
      onRefusal: (refusal) => this.view.patch({ refusal }),
      leave: { type: "leave", game: this.code },
    });
    // A frozen tab reads its messages late, and would count the clocks down from then.
    const stopListening = onReturn(() => {
      const { game } = this.view.value;
      if (!game?.state.clock?.running) return;
      this.isDoubtful = true;
      // A player may have dozens of slow games, whose clocks show only on their own pages.
      if (this.visible || !isSlow(game.room.settings)) this.tellFocus();
    });
    return () => {
      unsubscribe();
      delay.stop();
      clearTimeout(this.resendTimer);
      stopListening();
    };
  }

  /** The server holds back its notifications about a game that is being looked at. */
  setVisible(visible: boolean): void {
    if (visible === this.visible) return;
    this.visible = visible;
    this.tellFocus();
  }

  move(square: Square): void {
    const { game, pending } = this.view.value;
    if (!game || pending) return;
    this.view.patch({ pending: { square, version: game.state.version } });
    this.sendPending();
  }

  /** `join` would take a free seat unasked, so it is sent only where the player has a seat already. */
  private followRequest(): ClientMessage {
    this.told = this.visible;
    this.isDoubtful = false;
    return {
      type: connection.seats.has(this.code) ? "join" : "watch",
      game: this.code,
      visible: this.visible,
    };
  }

  private tellFocus(): void {
    if (!connection.online || !this.isFollowing) return;
    if (this.isDoubtful) connection.ask(this.followRequest());
    else if (this.told !== this.visible)
      connection.ask({ type: "focus_game", game: this.code, visible: this.visible });
    this.told = this.visible;
  }

  private async sendPending(): Promise<void> {
    clearTimeout(this.resendTimer);
    const { pending } = this.view.value;
    if (!pending || !connection.online) return;
    const reply = await connection.ask({ type: "move", game: this.code, ...pending });
    // After a lost connection, the state that follows `joined` tells whether the move arrived.
    if (reply.type !== "error" || reply.code === "disconnected" || pending !== this.view.value.pending)
      return;
    const { square } = pending;
    if (reply.retry_after_ms !== undefined) {
      explained(reply).then((why) =>
        showToast(sentences(t("game.move_unconfirmed", { square }), why, t("site.trying_again"))),
      );
      this.resendTimer = setTimeout(() => this.sendPending(), retryDelay(reply));
    } else {
      explained(reply).then((why) => showToast(sentences(t("game.move_refused", { square }), why)));
      this.view.patch({ pending: null });
    }
  }

  private receive(message: ServerMessage): void {
    switch (message.type) {
      case "joined":
        // Players and spectators read different channels.
        if (this.me !== message.color) this.view.patch({ chat: [] });
        this.me = message.color;
        // They follow, if there are any.
        this.lines = [];
        this.joining = true;
        this.isFollowing = true;
        this.tellFocus();
        break;
      case "room":
        this.receiveRoom(message);
        break;
      case "state":
        this.receiveState(message);
        break;
      case "chat":
        this.view.patch({ chat: [...this.view.value.chat, message].slice(-KEPT_CHAT_LINES) });
        break;
      case "chat_history":
        this.view.patch({ chat: message.lines });
        break;
      case "conditional_moves":
        this.lines = message.lines;
        if (!this.joining) this.view.patch({ lines: this.lines });
        break;
    }
  }

  private receiveRoom(room: RoomMessage): void {
    this.room = { room, roomAt: now() };
    const { game } = this.view.value;
    if (game && !this.joining) this.view.patch({ game: { ...game, ...this.room } });

    // `welcome` lists neither finished games nor seats taken since in another tab.
    const mine = ownColor(room);
    if (mine && !this.me) {
      this.me = mine;
      connection.seats.add(this.code);
      connection.ask(this.followRequest());
    }
  }

  private receiveState(state: StateMessage): void {
    if (!this.room) return;
    const { me, joining } = this;
    const { game, pending } = this.view.value;
    const positions =
      game?.state.moves === state.moves ? game.positions : replay(this.room.room.settings, state.moves);
    this.joining = false;
    this.view.patch({
      game: { ...this.room, state, stateAt: now(), positions, me },
      pending: pending?.version === state.version && state.turn === me ? pending : null,
      lines: this.lines,
      refusal: null,
    });
    if (joining && pending) this.sendPending();
  }
}
