// A PostgreSQL server of the tests' own, on loopback.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { chownSync, existsSync, readdirSync } from "node:fs";
import { freePort, Program, scratchFolder } from "./programs.mjs";

/** Debian keeps the server's programs off the PATH. */
function program(name) {
  const versions = existsSync("/usr/lib/postgresql")
    ? readdirSync("/usr/lib/postgresql").sort((a, b) => b - a)
    : [];
  return versions.map((version) => `/usr/lib/postgresql/${version}/bin/${name}`).find(existsSync) ?? name;
}

export class Postgres {
  #folder = scratchFolder();
  #user = { cwd: "/" };
  #databases = 0;

  async create() {
    // It refuses to run as root.
    if (process.getuid() === 0) {
      const id = (flag) => Number(execFileSync("id", [flag, "postgres"]));
      Object.assign(this.#user, { uid: id("-u"), gid: id("-g") });
      chownSync(this.#folder, this.#user.uid, this.#user.gid);
    }
    const init = new Program(
      program("initdb"),
      ["-D", this.#folder, "-U", "othello", "-A", "trust", "-E", "UTF8", "--locale", "C.UTF-8", "--no-sync"],
      this.#user,
    );
    assert.equal(await init.ended(), 0, init.stderr);
    this.port = await freePort();
    await this.start();
  }

  async start() {
    this.server = new Program(
      program("postgres"),
      ["-D", this.#folder, "-h", "127.0.0.1", "-p", this.port, "-k", ""],
      this.#user,
    );
    await this.server.waitFor(/ready to accept connections/, "stderr");
  }

  /** SIGQUIT is a crash, and SIGINT an orderly stop. */
  stop(signal = "SIGQUIT") {
    return this.server.stop(signal);
  }

  /** The address of a new, empty database. */
  database(options = "") {
    const address = (name) => `postgres://othello@127.0.0.1:${this.port}/${name}`;
    this.sql(address("postgres"), `CREATE DATABASE site${++this.#databases} ${options}`);
    return address(`site${this.#databases}`);
  }

  /** A connection that stays open, and runs each line that is typed into it. */
  session(url) {
    return new Program(program("psql"), ["-XAtq", url]);
  }

  /** Resolves once the SQL `condition` holds. */
  async until(url, condition) {
    const loop = `DO $$ BEGIN WHILE NOT (${condition}) LOOP PERFORM pg_stat_clear_snapshot(), pg_sleep(0.01); END LOOP; END $$`;
    const waiting = new Program(program("psql"), ["-XAtq", "-c", loop, url]);
    assert.equal(await waiting.ended(), 0, waiting.stderr);
  }

  sql(url, text) {
    return execFileSync(program("psql"), ["-XAtq", "-c", text, url], { encoding: "utf8" }).trim();
  }
}
