import { discAt } from "../../board/rules";
import { whyIllegal } from "../../board/words";
import { t } from "../../i18n/t";
import { Store } from "../../lib/store";
import type { Square } from "../../net/messages";
import type { GameSnapshot } from "../../shared/game";
import type { GameClient } from "../../shared/game-client";
import { isSlow } from "../../shared/slow";
import { announce, showToast } from "../../ui/notices";
import { options } from "../../ui/options";

/** A square picked but not sent: `chosen` waits for a second tap, `premove` for the player's turn. */
export interface Intent {
  square: Square;
  kind: "chosen" | "premove";
}

/** Turns taps on the board into moves, by way of confirmation or premove where those are switched on. */
export class MoveInput {
  readonly intent = new Store<Intent | null>(null);

  constructor(private readonly client: GameClient) {}

  /** Returns the function that stops it. */
  follow(): () => void {
    return this.client.view.subscribe((now, before) => this.positionChanged(now, before));
  }

  tap(square: Square): void {
    const { game, pending } = this.client.view.value;
    if (!game) return;
    const { state, me } = game;
    const slow = isSlow(game.room.settings);
    const confirms = options.value.confirmTap || (slow && options.value.confirmSlow);
    const again = this.intent.value?.square === square;
    const isOwnLatest = [
      pending,
      ...game.positions.slice(-2).map(({ last }) => last?.color === me && last),
    ].some((move) => move && move.square === square);
    this.cancel();
    // On one's own latest disc, it is the second half of a double tap.
    if (isOwnLatest) return;

    if (!state.turn) showToast(t("game.is_over"));
    else if (!me) showToast(t("play.only_watching"));
    else if (state.turn === me && !pending) {
      const objection = whyIllegal(state.board, me, square);
      if (objection) showToast(objection);
      else if (again || !confirms) this.client.move(square);
      else this.choose(square);
    } else if (again) announce(t("play.premove_cancelled"));
    else if (slow || !options.value.premove) showToast(t("game.not_your_turn"));
    else if (discAt(state.board, square)) showToast(t("board.taken", { square }));
    else this.intend({ square, kind: "premove" }, t("play.premove_set", { square }));
  }

  /** The next tap on that square plays it. */
  choose(square: Square): void {
    this.intend({ square, kind: "chosen" }, t("play.chosen", { square }));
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
    else showToast(t("play.premove_illegal", { square: intent.square }));
  }
}
