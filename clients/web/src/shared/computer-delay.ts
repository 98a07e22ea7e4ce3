import type { Store } from "../lib/store";
import { msSince } from "../lib/time";
import type { ServerMessage } from "../net/messages";
import type { GameSnapshot } from "./game";

const PAUSE_MS = 650;
const HURRIED_BELOW_MS = 60_000;

/**
 * The computer can answer before the discs have turned. This holds its move back until they have, unless the
 * player is short of time, and keeps the game's messages in order meanwhile.
 */
export class ComputerDelay {
  private readonly backlog: ServerMessage[] = [];
  private timer = 0;

  constructor(
    private readonly view: Store<GameSnapshot>,
    private readonly deliver: (message: ServerMessage) => void,
  ) {}

  take(message: ServerMessage): void {
    if (this.backlog.push(message) === 1) this.release();
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private release(): void {
    for (let next = this.backlog[0]; next; next = this.backlog[0]) {
      const wait = this.waitFor(next);
      if (wait > 0) {
        this.timer = setTimeout(() => this.release(), wait);
        return;
      }
      this.backlog.shift();
      this.deliver(next);
    }
  }

  private waitFor(message: ServerMessage): number {
    const { game } = this.view.value;
    if (message.type !== "state" || !game?.me || !game.room.settings.computer) return 0;
    const isAnswer = message.ply === game.state.ply + 1 && message.last?.color !== game.me;
    const isHurried = message.clock !== null && message.clock[`${game.me}_ms`] < HURRIED_BELOW_MS;
    const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
    return isAnswer && !isHurried && !reducedMotion ? PAUSE_MS - msSince(game.stateAt) : 0;
  }
}
