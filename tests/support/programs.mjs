// Starts the real programs for a test and ends them with it.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { atEnd } from "./teardown.mjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));

// `./run test` unpacks the servers that are not installed there.
process.env.PATH += `:${join(root, "build/tools")}`;

/** From the build under test, or else from the usual one: the TSan build has only the server. */
export function binary(name) {
  const own = process.env.OTHELLO_BIN && join(process.env.OTHELLO_BIN, name);
  return own && (name === "othello-server" || existsSync(own)) ? own : join(root, "build/bin", name);
}

/** Whether that process runs under one of `sanitizers`. */
export const isSanitized = (pid, sanitizers = /lib[at]san/) =>
  sanitizers.test(readFileSync(`/proc/${pid}/maps`, "utf8"));

/** How long a test waits for an event before it fails; never part of a passing run. */
export const PATIENCE_MS = 60_000;

const folders = [];
const children = new Set();
process.on("exit", () => {
  for (const child of children) child.kill("SIGKILL");
  for (const folder of folders) rmSync(folder, { recursive: true, force: true });
});

export function scratchFolder() {
  folders.push(mkdtempSync(join(tmpdir(), "othello-test-")));
  return folders.at(-1);
}

export async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}

/** Resolves with the first truthy `check()`, which runs again at each "change" of `emitter`. */
export async function until(emitter, check, describe) {
  let isLate = false;
  let wake;
  const onChange = () => wake?.();
  const timer = setTimeout(() => {
    isLate = true;
    onChange();
  }, PATIENCE_MS).unref();
  // One listener for the whole wait: hundreds of waits may each see thousands of changes.
  emitter.on("change", onChange);
  try {
    for (;;) {
      const found = check();
      if (found) return found;
      if (isLate) throw new Error(`timed out waiting for ${describe()}`);
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
  } finally {
    clearTimeout(timer);
    emitter.off("change", onChange);
  }
}

/** Asks until `check` holds. Only for what sends no event, such as a backup or the end of a ban. */
export async function eventually(check) {
  for (const deadline = Date.now() + PATIENCE_MS; !(await check()); await sleep(50))
    assert.ok(Date.now() < deadline, `timed out waiting for ${check}`);
}

/** A child process whose output is collected in `stdout` and `stderr`. */
export class Program extends EventEmitter {
  stdout = "";
  stderr = "";
  exit = null;

  constructor(command, args, options = {}) {
    super();
    this.child = spawn(command, args, { ...options, env: { ...process.env, ...options.env } });
    children.add(this.child);
    for (const stream of ["stdout", "stderr"]) {
      this.child[stream].setEncoding("utf8").on("data", (text) => {
        this[stream] += text;
        this.emit("change");
      });
    }
    this.child.stdin.on("error", () => {});
    this.child.on("close", (code, signal) => {
      children.delete(this.child);
      this.exit = { code, signal };
      this.emit("change");
    });
  }

  #describe = (what) =>
    `${what}\n--- stdout\n${this.stdout.slice(-3000)}\n--- stderr\n${this.stderr.slice(-3000)}`;

  /** The match of `pattern` in the output, once it is there. */
  waitFor(pattern, stream = "stdout") {
    const check = () => {
      const match = this[stream].match(pattern);
      if (!match && this.exit) throw new Error(this.#describe(`ended without printing ${pattern}`));
      return match;
    };
    return until(this, check, () => this.#describe(pattern));
  }

  type(line) {
    this.child.stdin.write(`${line}\n`);
  }

  /** The exit status, or the signal's name. */
  async ended() {
    await until(
      this,
      () => this.exit,
      () => this.#describe("the program to end"),
    );
    return this.exit.code ?? this.exit.signal;
  }

  stop(signal = "SIGTERM") {
    if (!this.exit) this.child.kill(signal);
    return this.ended();
  }
}

/** `othello-server` on a free loopback port, with a data folder that outlives restarts. */
export class Server {
  constructor({ args = [], data = scratchFolder(), env = {}, command = binary("othello-server") } = {}) {
    Object.assign(this, { args, data, env, command, port: 0 });
  }

  async start() {
    const args = ["--listen", `127.0.0.1:${this.port}`, "--data", this.data, ...this.args];
    this.program = new Program(this.command, args, { env: this.env });
    const [url, port] = await this.program.waitFor(/http:\/\/127\.0\.0\.1:(\d+)(?=\D)/);
    return Object.assign(this, { url, port: Number(port), socketUrl: `ws://127.0.0.1:${port}/ws` });
  }

  stop(signal) {
    return this.program.stop(signal);
  }

  /** Comes back on the same port with the same data. */
  async restart(signal) {
    await this.stop(signal);
    return this.start();
  }
}

/** A server that stops with test `t`, and fails it unless the stop is clean (sanitizers report there). */
export async function startServer(t, options) {
  const server = new Server(options);
  atEnd(t, async () => {
    const status = await server.stop();
    if (status !== 0 && status !== "SIGKILL") throw new Error(`server: ${status}\n${server.program.stderr}`);
  });
  return server.start();
}

/** The `othello` client with piped input. Clients that share `home` share their stored identities. */
export function startCli(t, args, { home = scratchFolder(), env = {} } = {}) {
  const program = new Program(binary("othello"), args, {
    env: { XDG_STATE_HOME: home, LC_ALL: "C.UTF-8", ...env },
  });
  atEnd(t, () => program.stop("SIGKILL"));
  return program;
}

/** A user of the terminal client. `run` pipes in `input`, and resolves with all that was printed. */
export function terminalUser(t, server) {
  const home = scratchFolder();
  const start = (command, env) =>
    startCli(t, ["--server", server.url, ...(command.split?.(" ") ?? command)], { home, env });
  async function run(command, input = "", status = 0) {
    const program = start(command);
    program.child.stdin.end(input);
    assert.equal(await program.ended(), status, program.stderr);
    return program.stdout + program.stderr;
  }
  return { start, run };
}
