import { discAt } from "../../board/rules";
import { Store } from "../../lib/store";
import type { Square } from "../../net/messages";
import { announce } from "../../ui/notices";
import { options } from "../../ui/options";
import type { GameSnapshot } from "./game";
import type { GameClient } from "./game-client";

/** A square picked but not sent: `chosen` waits for a second tap, `premove` for the player's turn. */
export interface Intent {
  square: Square;
  kind: "chosen" | "premove";
}

/** Turns taps on the board into moves, by way of confirmation or premove where those are switched on. */
export class MoveInput {
  readonly intent = new Store<Intent | null>(null);

  constructor(private readonly client: GameClient) {
    client.view.subscribe((now, before) => this.positionChanged(now, before));
  }

  tap(square: Square): void {
    const { game, pending } = this.client.view.value;
    if (!game?.me || game.state.status !== "playing") return;
    const { state, me } = game;
    const again = this.intent.value?.square === square;
    this.cancel();

    if (state.turn === me && !pending) {
      if (!state.legal.includes(square)) announce(`${square} is not a legal move.`);
      else if (again || !options.value.confirmTap) this.client.move(square);
      else this.intend({ square, kind: "chosen" }, `${square} chosen. Select it again to play.`);
    } else if (again) {
      announce("Premove cancelled.");
    } else if (options.value.premove && !discAt(state.board, square) && square !== pending?.square) {
      this.intend({ square, kind: "premove" }, `Premove ${square}.`);
    } else if (!pending) {
      announce("It is not your turn.");
    }
  }

  cancel(): void {
    this.intent.set(null);
  }

  private intend(intent: Intent, words: string): void {
    this.intent.set(intent);
    announce(words);
  }

  private positionChanged({ game, pending }: GameSnapshot, before: GameSnapshot): void {
    const intent = this.intent.value;
    if (!intent || !game || !before.game) return;
    const { state, me } = game;
    if (state.version === before.game.state.version) {
      // A premove was meant to follow the move that has just been refused.
      if (before.pending && !pending) this.cancel();
      return;
    }
    const movedOn = state.status === "playing" && state.ply > before.game.state.ply;
    if (intent.kind === "premove" && movedOn && state.turn !== me && !discAt(state.board, intent.square))
      return;
    this.cancel();
    if (intent.kind !== "premove" || !movedOn) return;
    // A microtask lets every listener hear of the opponent's move before ours.
    if (state.turn === me && state.legal.includes(intent.square))
      queueMicrotask(() => this.client.move(intent.square));
    else announce(`Premove ${intent.square} is not legal, and was cancelled.`);
  }
}
