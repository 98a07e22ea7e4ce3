// The limits that need a socket. Those of the runtime are in tests/server/runtime/limits_test.cpp.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import test from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { connect, open, startGame } from "../support/client.mjs";
import { binary, isSanitized, Program, scratchFolder, startServer } from "../support/programs.mjs";
import { frame, Raw, upgrade } from "../support/raw.mjs";
import { atEnd } from "../support/teardown.mjs";

const get = (headers = "") => `GET /healthz HTTP/1.1\r\nHost: localhost\r\n${headers}\r\n`;
const withFlags = (t, flags) => startServer(t, { args: flags.split(" ") });
const statusOf = async (t, server, bytes) => (await Raw.open(t, server, bytes)).status();

test("a message of 16 KiB is read, and one byte more closes with 1009", async (t) => {
  const client = await connect(t, await startServer(t));
  client.socket.send('{"type":"ping","id":"large"}'.padEnd(16384));
  await client.next("ok");
  client.socket.send(" ".repeat(16385));
  assert.equal(await client.closed(), 1009);
});

test("nesting", async (t) => {
  const client = await connect(t, await withFlags(t, "--max-message-depth 2"));
  await client.must({ type: "create", clock: { initial_ms: 1000 } });
  client.socket.send('{"type":"create","clock":{"initial_ms":[]}}');
  assert.match((await client.next("error")).message, /nested more than 2 levels/);
});

test("HTTP headers and bodies", async (t) => {
  const server = await startServer(t);
  assert.equal(await statusOf(t, server, get(`Cookie: ${"x".repeat(32_000)}\r\n`)), 200);
  assert.equal(await statusOf(t, server, get(`Cookie: ${"x".repeat(32_800)}\r\n`)), 431);
  assert.equal(await statusOf(t, server, `GET /${"x".repeat(100_000)}`), 431);
  assert.equal(await statusOf(t, server, get("Content-Length: 1025\r\n")), 413);
  assert.equal(
    await statusOf(t, server, `${get("Transfer-Encoding: chunked\r\n")}800\r\n${"x".repeat(2048)}\r\n`),
    413,
  );
  assert.equal(
    await statusOf(t, server, `${get("Transfer-Encoding: chunked\r\n")}1;${"x".repeat(100_000)}`),
    413,
  );
});

test("an idle HTTP connection outlasts the time for a request, unless its address is short of them", async (t) => {
  const server = await withFlags(t, "--handshake-seconds 1 --max-connections-per-address 6");
  const idle = await Raw.open(t, server, get());
  await idle.status();
  const [begun, third] = [await Raw.open(t, server, get()), await Raw.open(t, server)];
  await begun.status();
  begun.socket.write("GET /healthz");
  third.socket.write(get());
  await Promise.all([begun.closed(), third.closed()]);
  await (await Raw.open(t, server)).closed();
  idle.socket.write(get());
  await idle.waitFor(/ 200 .* 200 /s);
  await (await Raw.open(t, await withFlags(t, "--idle-seconds 1"), get())).closed();
});

test("a request names one host, in its header or in its target", async (t) => {
  const server = await startServer(t);
  for (const [request, status] of [
    ["GET http://localhost/api/v1/leaderboard?bots=true HTTP/1.1\r\nHost: elsewhere.example.org", 200],
    ["GET HTTP://localhost:1 HTTP/1.1\r\nHost: localhost", 200],
    ["GET http://elsewhere.example.org/ HTTP/1.1\r\nHost: localhost", 421],
    ["GET / HTTP/1.1", 400],
    ["GET / HTTP/1.1\r\nHost: localhost\r\nHost: localhost", 400],
    ["GET /healthz HTTP/1.0", 200],
  ])
    assert.equal(await statusOf(t, server, `${request}\r\n\r\n`), status, request);
});

test("waits for a handshake, for hello and for any sign of life all end", async (t) => {
  const server = await withFlags(t, "--handshake-seconds 1 --hello-seconds 2 --silence-seconds 4");
  const { game, white, black } = await startGame(t, server);
  const unfinished = await Raw.open(t, server, "GET /ws HTTP/1.1\r\n");
  const nameless = await open(t, server);
  black.socket.pause();
  await unfinished.closed();
  assert.equal(await nameless.closed(), 1008);
  await white.next("room", ({ players }) => players.black?.connected === false);
  await white.must({ type: "move", game, square: "e3" });
});

for (const [flag, status] of [
  ["--max-connections", 503],
  ["--max-connections-per-address", 429],
]) {
  test(`${flag} turns the next one away with ${status}, until one leaves`, async (t) => {
    const server = await withFlags(t, `${flag} 2`);
    const { white, black } = await startGame(t, server);
    const refused = await Raw.open(t, server, upgrade());
    assert.equal(await refused.status(), status);
    await refused.waitFor(/Retry-After: 5.*"retry_after_ms":5000/s);
    black.socket.terminate();
    await white.next("room", ({ players }) => players.black?.connected === false);
    await white.must({ type: "ping" });
    await connect(t, server);
  });
}

test("addresses come from X-Forwarded-For only behind a trusted proxy, IPv6 by /64", async (t) => {
  const from = (server, address) => statusOf(t, server, upgrade(`X-Forwarded-For: ${address}\r\n`));
  const direct = await withFlags(t, "--max-connections-per-address 1");
  assert.deepEqual([await from(direct, "192.0.2.1"), await from(direct, "192.0.2.2")], [101, 429]);

  const proxied = await withFlags(t, "--max-connections-per-address 1 --trusted-proxies 127.0.0.1");
  const statuses = [];
  for (const address of [
    "192.0.2.1",
    "192.0.2.2",
    "192.0.2.3, 192.0.2.1",
    "2001:db8::1",
    "2001:db8::2",
    "2001:db8:1::1",
  ]) {
    statuses.push(await from(proxied, address));
  }
  assert.deepEqual(statuses, [101, 101, 429, 101, 429, 101]);
});

test("HTTP requests of one address", async (t) => {
  const raw = await Raw.open(t, await withFlags(t, "--http-requests-per-second 1"), get().repeat(200));
  await raw.waitFor(/HTTP\/1.1 429/);
  assert.ok(raw.text.split("HTTP/1.1 200").length > 10);
});

test("a client that never reads is dropped, and its opponent is not held up", async (t) => {
  const server = await withFlags(t, "--no-rate-limits --silence-seconds 600");
  const host = await connect(t, server);
  const { game } = await host.must({ type: "create" });
  const deaf = await Raw.upgraded(t, server);
  deaf.socket.write(
    Buffer.concat([
      frame(0x81, '{"type":"hello","protocol":1}'),
      frame(0x81, `{"type":"join","game":"${game}"}`),
    ]),
  );
  await deaf.waitFor(/"state"/);
  deaf.socket.pause();
  const isGone = ({ players }) => players && Object.values(players).some((seat) => seat?.connected === false);
  for (let lines = 0; !host.received.some(isGone); lines += 100) {
    assert.ok(lines < 50_000, "it was never dropped");
    for (let line = 0; line < 100; line++) host.send({ type: "chat", game, text: "😀".repeat(300) });
    await host.must({ type: "ping" });
  }
});

test("out of descriptors, games go on and accepting resumes", async (t) => {
  const server = await startServer(t);
  const { pid } = server.program.child;
  if (isSanitized(pid, /libubsan/)) return t.skip("UBSan needs a free descriptor to check a virtual call");
  const { play } = await startGame(t, server);
  const limitTo = (count) => execFileSync("prlimit", ["--pid", `${pid}`, `--nofile=${count}:`]);
  limitTo(readdirSync(`/proc/${pid}/fd`).length);
  const waiting = await Promise.all(Array.from({ length: 20 }, () => Raw.open(t, server, get())));
  await server.program.waitFor(/cannot accept connections: Too many open files/, "stderr");
  await play("e3f3g3");
  limitTo(1000);
  for (const raw of waiting) assert.equal(await raw.status(), 200);
  assert.equal(server.program.stderr.match(/cannot accept/g).length, 1);
});

test("the soft limit on descriptors is raised at the start", async (t) => {
  const program = new Program("prlimit", [
    "--nofile=256:1000",
    binary("othello-server"),
    "--listen",
    "127.0.0.1:0",
    "--data",
    scratchFolder(),
  ]);
  atEnd(t, () => program.stop());
  await program.waitFor(/listening/);
  assert.match(readFileSync(`/proc/${program.child.pid}/limits`, "utf8"), /Max open files +1000 +1000/);
});

test("a class of 100 behind one address, moving as fast as it can, meets no limit", async (t) => {
  const server = await startServer(t);
  const page = await (await fetch(server.url)).text();
  const files = ["/", ...page.match(/\/assets\/[^"]+/g)];
  await Promise.all(
    Array.from({ length: 50 }, async () => {
      const pupils = [];
      while (pupils.length < 2) {
        for (const file of files)
          assert.equal((await fetch(server.url + file, { method: "HEAD" })).status, 200);
        pupils.push(autoplay(await connect(t, server)));
        await pupils.at(-1).must({ type: "watch_lobby" });
      }
      const { game } = await pupils[0].must({ type: "create", public: true });
      await pupils[1].must({ type: "join", game });
      assertPlayedOut(await finalState(pupils[0], game));
      assert.deepEqual(
        pupils.flatMap(({ received }) => received.filter(({ type }) => type === "error")),
        [],
      );
    }),
  );
});
