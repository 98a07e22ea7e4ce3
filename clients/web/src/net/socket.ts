import type { ClientMessage, ServerMessage } from "./messages";

const QUIET_MS = 10_000;
const ANSWER_MS = 2000;
const PING_ANSWER_MS = 4000;
const OPEN_MS = 10_000;

interface SocketEvents {
  message(message: ServerMessage): void;
  /** Called once, unless `close` came first. */
  lost(): void;
}

/**
 * A WebSocket that detects a dead connection. After sleep or a change of network a browser can keep a dead
 * socket open for minutes, and scripts cannot see the server's pings, so silence is probed with our own.
 */
export class Socket {
  private readonly socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}/ws`);
  private timer = 0;
  private awaiting: "nothing" | "answer" | "proof of life" = "proof of life";

  constructor(
    greeting: ClientMessage,
    private readonly events: SocketEvents,
  ) {
    this.after(OPEN_MS, () => this.lose());
    this.socket.onopen = () => this.send(greeting);
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = ({ data }: MessageEvent<string>) => {
      this.awaiting = "nothing";
      this.after(QUIET_MS, () => this.probe());
      events.message(JSON.parse(data));
    };
  }

  send(request: ClientMessage): void {
    if (this.socket.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(request));
    if (this.awaiting !== "nothing") return;
    this.awaiting = "answer";
    this.after(ANSWER_MS, () => this.probe());
  }

  probe(): void {
    if (this.awaiting === "proof of life") return;
    this.awaiting = "proof of life";
    this.send({ type: "ping", id: "probe" });
    this.after(PING_ANSWER_MS, () => this.lose());
  }

  close(): void {
    clearTimeout(this.timer);
    this.socket.onopen = this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
  }

  private lose(): void {
    this.close();
    this.events.lost();
  }

  private after(ms: number, action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, ms);
  }
}
