// Nodes on a real PostgreSQL and a real NATS, all on loopback.
import assert from "node:assert/strict";
import { EventEmitter } from "node:events";
import { Postgres } from "./postgres.mjs";
import { freePort, Program, Server, until } from "./programs.mjs";
import { atEnd } from "./teardown.mjs";

export class Nats {
  async start(args = []) {
    this.port ??= await freePort();
    this.server = new Program("nats-server", ["--addr", "127.0.0.1", "--port", this.port, ...args]);
    await this.server.waitFor(/Server is ready/, "stderr");
  }

  stop() {
    return this.server.stop("SIGKILL");
  }
}

const lastNumber = (text, pattern) => Number([...text.matchAll(pattern)].at(-1)?.[1] ?? 0);
export const shardsOf = (node) => lastNumber(node.program.stderr, /has (\d+) of 64 shards/g);
export const idOf = (node) => node.program.stderr.match(/this is node (\w+)/)[1];

export class Cluster extends EventEmitter {
  postgres = new Postgres();
  nats = new Nats();

  async start(count, args = ["--no-rate-limits"], { natsArgs, login = "" } = {}) {
    await Promise.all([this.postgres.create(), this.nats.start(natsArgs)]);
    this.database = this.postgres.database();
    const env = {
      OTHELLO_DATABASE: this.database,
      OTHELLO_NATS: `nats://${login}127.0.0.1:${this.nats.port}`,
    };
    this.nodes = Array.from({ length: count }, () => new Server({ args, env }));
    await Promise.all(this.nodes.map((node) => this.startNode(node)));
    await this.balanced();
    return this;
  }

  async startNode(node) {
    await node.start();
    node.program.on("change", () => this.emit("change"));
  }

  /** Resolves once `nodes` share all shards evenly, and each is in touch with the others. */
  balanced(nodes = this.nodes) {
    const isInTouch = (node, other) => {
      const { stderr } = node.program;
      const id = other.program.stderr.includes("this is node") && idOf(other);
      return (
        node === other ||
        stderr.lastIndexOf(`in touch with node ${id}`) > stderr.lastIndexOf(`out of touch with node ${id}`)
      );
    };
    const isDone = () => {
      const shares = nodes.map(shardsOf);
      const isEven = shares.reduce((a, b) => a + b) === 64 && Math.max(...shares) - Math.min(...shares) <= 1;
      return isEven && nodes.every((node) => nodes.every((other) => isInTouch(node, other)));
    };
    return until(this, isDone, () => `even shares:\n${this.logs()}`);
  }

  logs() {
    return this.nodes.map((node) => node.program.stderr.slice(-2500)).join("---\n");
  }

  /** Fails unless each node that runs stops cleanly (sanitizers report there). */
  async stop() {
    for (const node of this.nodes) node.program.child.kill("SIGCONT");
    const statuses = await Promise.all(this.nodes.map((node) => node.stop()));
    await Promise.all([this.postgres.stop(), this.nats.stop()]);
    assert.ok(
      statuses.every((status) => status === 0 || status === "SIGKILL"),
      this.logs(),
    );
  }
}

export async function startCluster(t, count = 3, args, nats) {
  const cluster = new Cluster();
  atEnd(t, () => cluster.stop());
  return cluster.start(count, args, nats);
}
