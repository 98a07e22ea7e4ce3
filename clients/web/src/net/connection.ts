import { onReturn } from "../lib/lifecycle";
import { Store } from "../lib/store";
import {
  needsRecovery,
  recoverIdentity,
  refusedTokens,
  setLoggedOut,
  storedIdentity,
  storeIdentity,
} from "./identity";
import type {
  ClientMessage,
  ErrorCode,
  ErrorMessage,
  GameCode,
  JoinedMessage,
  OkMessage,
  Player,
  ServerMessage,
  Standing,
  WelcomeMessage,
} from "./messages";
import { site as operatorsSite } from "./site";
import { Socket } from "./socket";

/** `disconnected` means that the request may or may not have arrived. */
export type Refusal = Omit<ErrorMessage, "code"> & { code: ErrorCode | "disconnected" };
type Reply = JoinedMessage | OkMessage | Refusal;

export const DISCONNECTED: Refusal = {
  type: "error",
  code: "disconnected",
  reason: "disconnected",
  args: {},
  message: "",
};

export interface Session {
  /** `closed` and `banned`: the server does not admit this player, until that is changed or the ban ends. */
  status: "connecting" | "online" | "lost" | "closed" | "banned";
  player: Player | null;
  account: Standing | null;
  site: WelcomeMessage["site"] | null;
  /** Why the server refused our `hello`, if it did. */
  refusal: ErrorMessage | null;
  /** Why it does not admit this player, while the status says so. */
  exclusion?: ErrorMessage;
}

interface Subscription {
  request: () => ClientMessage;
  /** Gets every message from the server, not only those that the request brings. */
  onMessage: (message: ServerMessage) => void;
  onRefusal?: (refusal: Refusal) => void;
  /** Sent when the subscription ends. */
  leave?: ClientMessage;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 4000;
const NOT_ADMITTED_RETRY_MS = 10_000;

/** The page's one connection to the server: says hello, matches replies to requests, and reconnects. */
class Connection {
  readonly session = new Store<Session>({
    status: "connecting",
    player: null,
    account: null,
    site: null,
    refusal: null,
  });
  /** Games where this player is known to have a seat. Sending `join` for any other could take a free one. */
  seats = new Set<GameCode>();

  private socket: Socket | null = null;
  private readonly listeners = new Set<(message: ServerMessage) => void>();
  private readonly unanswered = new Map<unknown, (reply: Reply) => void>();
  private unsent: ClientMessage[] = [];
  private helloToken: string | undefined;
  private lastId = 0;
  private failures = 0;
  private retryTimer = 0;
  private recovery: Promise<unknown> | null = null;

  get online(): boolean {
    return this.session.value.status === "online";
  }

  start(): void {
    this.open();
    addEventListener("online", () => this.wake());
    addEventListener("offline", () => this.wake());
    onReturn(() => this.wake());
    // Another tab chose "not me", took a code or logged in.
    addEventListener("storage", () => {
      if (storedIdentity()?.token !== this.helloToken) this.restart();
    });
  }

  /** Reconnects with the identity that is stored now. */
  restart(): void {
    this.drop("connecting");
    this.open();
  }

  /** Checks the connection, or reopens it, without waiting for the next timer. */
  wake(): void {
    if (this.socket) this.socket.probe();
    else {
      refusedTokens.clear();
      this.open();
    }
  }

  /** Resolves with the direct reply, and never rejects. */
  ask(request: ClientMessage): Promise<Reply> {
    if (!this.online && this.session.value.status !== "connecting") return Promise.resolve(DISCONNECTED);
    const numbered = { ...request, id: ++this.lastId };
    if (this.online) this.socket?.send(numbered);
    else this.unsent.push(numbered);
    return new Promise((resolve) => this.unanswered.set(numbered.id, resolve));
  }

  /** Resolves with the refusal, if there is one. */
  async attempt(request: ClientMessage): Promise<Refusal | null> {
    const reply = await this.ask(request);
    return reply.type === "error" ? reply : null;
  }

  /** Resolves with the message of that type which `request` brings, or with the refusal. */
  async query<Type extends ServerMessage["type"]>(
    request: ClientMessage,
    type: Type,
  ): Promise<Extract<ServerMessage, { type: Type }> | Refusal> {
    let answer: ServerMessage | Refusal = DISCONNECTED;
    const stopListening = this.listen((message) => {
      if (message.type === type) answer = message;
    });
    const reply = await this.ask(request);
    stopListening();
    return reply.type === "error" ? reply : (answer as Extract<ServerMessage, { type: Type }> | Refusal);
  }

  /** Returns the function that stops listening. */
  listen(listener: (message: ServerMessage) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /**
   * Sends a request now, on every later connection, and again when a refusal says to retry later.
   * Returns the function that unsubscribes.
   */
  subscribe({ request, onMessage, onRefusal, leave }: Subscription): () => void {
    let timer = 0;
    let wanted = true;
    const attempt = async (): Promise<void> => {
      clearTimeout(timer);
      if (!wanted || !this.online) return;
      const reply = await this.ask(request());
      if (!wanted || reply.type !== "error" || reply.code === "disconnected") return;
      if (reply.retry_after_ms !== undefined) timer = setTimeout(attempt, retryDelay(reply));
      onRefusal?.(reply);
    };
    const stopListening = this.listen((message) => {
      onMessage(message);
      if (message.type === "welcome") attempt();
    });
    attempt();
    return () => {
      wanted = false;
      stopListening();
      if (leave && this.online) this.ask(leave);
    };
  }

  private open(): void {
    clearTimeout(this.retryTimer);
    if (needsRecovery()) {
      this.recovery ??= recoverIdentity()
        .then(
          () => this.socket || this.open(),
          () => this.socket || this.retry(),
        )
        .finally(() => {
          this.recovery = null;
        });
      return;
    }
    this.helloToken = storedIdentity()?.token;
    this.socket = new Socket(
      { type: "hello", protocol: 1, token: this.helloToken, id: "hello" },
      { message: (message) => this.receive(message), lost: () => this.retry() },
    );
  }

  private drop(status: Session["status"]): void {
    this.socket?.close();
    this.socket = null;
    this.unsent = [];
    for (const resolve of this.unanswered.values()) resolve(DISCONNECTED);
    this.unanswered.clear();
    this.session.patch({ status });
  }

  private retry(atLeastMs = 0): void {
    this.drop("lost");
    refusedTokens.clear();
    const backOff = Math.min(FIRST_RETRY_MS * 2 ** this.failures++, LONGEST_RETRY_MS);
    // Jitter keeps a whole classroom from returning in the same instant after a restart.
    this.retryTimer = setTimeout(() => this.open(), atLeastMs + backOff * (0.5 + Math.random() / 2));
  }

  private receive(message: ServerMessage): void {
    const { site } = this.session.value;
    if (message.type === "welcome") this.welcomed(message);
    else if (message.type === "error" && message.id === "hello") this.helloRefused(message);
    else if (message.type === "renamed") this.session.patch({ player: message.player });
    else if (message.type === "account")
      this.session.patch({ player: message.player, account: message.account });
    else if (message.type === "access" && site)
      this.session.patch({ site: { ...site, closed: message.closed } });
    else if ((message.type === "joined" || message.type === "game_started") && message.color) {
      this.seats.add(message.game);
    }
    for (const listener of [...this.listeners]) listener(message);
    if (message.type === "ok" || message.type === "joined" || message.type === "error") {
      this.unanswered.get(message.id)?.(message);
      this.unanswered.delete(message.id);
    }
  }

  private welcomed({ player, token, games, site, account }: WelcomeMessage): void {
    const stored = storedIdentity();
    // A login in another tab must not be overwritten; its storage event is on the way.
    if (stored?.token === this.helloToken) {
      storeIdentity({ ...stored, id: player.id, token });
      this.helloToken = token;
    }
    const samePlayer = player.id === this.session.value.player?.id;
    this.seats = new Set([...games, ...(samePlayer ? this.seats : [])]);
    this.failures = 0;
    for (const request of this.unsent.splice(0)) this.socket?.send(request);
    operatorsSite.patch({ ...site, notice: site.notice ?? null });
    this.session.set({ status: "online", player, account, site, refusal: null });
  }

  private helloRefused(refusal: ErrorMessage): void {
    if (refusal.code === "members_only" || refusal.code === "banned") {
      this.drop(refusal.code === "banned" ? "banned" : "closed");
      this.session.patch({ player: null, account: null, exclusion: refusal });
      // A ban may be lifted before its time.
      const wait = Math.min(refusal.retry_after_ms ? retryDelay(refusal) : Infinity, NOT_ADMITTED_RETRY_MS);
      this.retryTimer = setTimeout(() => this.open(), wait);
    } else if (refusal.code === "bad_token" && this.helloToken) {
      if (refusal.reason === "revoked_token") setLoggedOut(true);
      refusedTokens.add(this.helloToken);
      this.socket?.close();
      this.open();
    } else {
      this.session.patch({ refusal });
      this.retry(refusal.retry_after_ms);
    }
  }
}

export const retryDelay = (refusal: Refusal): number => Math.max(refusal.retry_after_ms ?? 0, FIRST_RETRY_MS);

export const connection = new Connection();
