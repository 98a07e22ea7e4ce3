// Broken clients against the test's own server with its default limits, while honest games go on.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import test from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { connect, open, schema } from "../support/client.mjs";
import { ENDGAME } from "../support/endgame.mjs";
import { isSanitized, startServer } from "../support/programs.mjs";
import { frame, Raw, upgrade } from "../support/raw.mjs";

const peakMib = (pid) =>
  Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/VmHWM:\s+(\d+)/)[1]) / 1024;

async function expectRefused(client, text, options) {
  client.socket.send(text, options);
  const error = await client.next("error");
  assert.equal(error.code, "bad_message", `${text.slice(0, 200)}: ${error.message}`);
  return error;
}

const brokenClients = {
  async "truncated and deeply nested JSON, and binary frames"(t, server) {
    const client = await connect(t, server);
    const whole = '{"type":"create","clock":{"initial_ms":60000},"color":"wh\\u0069te"}';
    for (let length = 0; length < whole.length; length++) await expectRefused(client, whole.slice(0, length));
    for (const text of [
      "[".repeat(16000),
      '{"a":'.repeat(3000),
      `{"type":"ping","id":${"[".repeat(8000)}${"]".repeat(8000)}}`,
    ]) {
      await expectRefused(client, text);
    }
    await expectRefused(client, '{"type":"ping"}', { binary: true });
    await client.must({ type: "ping" });
  },

  async "every field with every wrong type, and huge numbers"(t, server, game) {
    const valid = {
      protocol: 1,
      name: "Ann",
      game,
      square: "e3",
      kind: "draw",
      text: "hi",
      position: ENDGAME.position,
      password: "a password",
      new_password: "a password",
      player: "000000000000",
      bot: "000000000000",
      challenge: "0000000000",
      closed: true,
      tournament: game,
      round: 1,
      report: 1,
      board: 1,
      action: "start",
      score: { black: 0, white: 0 },
      entrants: [{ name: "Ann" }],
      lines: [],
      puzzle: "1",
      club: game,
      series: game,
      season: 1,
      role: "member",
      moves: "",
      visible: true,
      key: "ZZZZZZZZZZZZ",
      endpoint: "https://127.0.0.1/",
      p256dh: "",
      auth: "",
      clock: { initial_ms: 1000 },
    };
    const samples = {
      string: '"x"',
      integer: "1",
      boolean: "true",
      object: "{}",
      array: "[]",
      fraction: "1.5",
      huge: "1e30",
      long: "9".repeat(400),
    };
    const typesOf = (node) =>
      node.$ref
        ? typesOf(schema.$defs[node.$ref.split("/").at(-1)])
        : (node.anyOf?.flatMap(typesOf) ?? [
            node.type ?? (Number.isInteger(node.const) ? "integer" : "string"),
          ]);
    for (const { $ref } of schema.$defs.ClientMessage.oneOf) {
      const { properties, required } = schema.$defs[$ref.split("/").at(-1)];
      const client = await (properties.type.const === "hello" ? open(t, server) : connect(t, server));
      const request = {
        ...Object.fromEntries(required.map((name) => [name, valid[name]])),
        ...(properties.action && { action: properties.action.enum[0] }),
        ...(properties.type.const === "report" && { kind: "name" }),
        type: properties.type.const,
      };
      for (const name of Object.keys(properties)) {
        for (const [kind, json] of Object.entries({
          ...samples,
          ...(required.includes(name) && { null: "null" }),
        })) {
          if (typesOf(properties[name]).includes(kind)) continue;
          const { message } = await expectRefused(
            client,
            JSON.stringify({ ...request, [name]: "?" }).replace('"?"', json),
          );
          if (kind !== "long") assert.ok(message.includes(name), `${message} names ${name}`);
        }
      }
    }
  },

  async "frames that break the WebSocket protocol"(t, server) {
    const cases = [
      [frame(0x81, [0x22, 0xff, 0x22]), 1007],
      [frame(0x81, [0xed, 0xa0, 0x80]), 1007],
      [frame(0x83), 1002],
      [frame(0xc1, "{}"), 1002],
      [frame(0x80, "{}"), 1002],
      [Buffer.from([0x81, 2, 0x7b, 0x7d]), 1002],
      [Buffer.from([0x81, 0xff, 0x7f, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0xff, 0, 0, 0, 0]), 1009],
    ];
    for (const [bytes, code] of cases) {
      const raw = await Raw.upgraded(t, server);
      raw.socket.write(bytes);
      assert.equal(await raw.closeCode(), code, bytes.toString("hex"));
    }
  },

  async "oversized and endless messages"(t, server) {
    const client = await connect(t, server);
    client.socket.send("x".repeat(5_000_000));
    assert.equal(await client.closed(), 1009);
    const raw = await Raw.upgraded(t, server);
    raw.socket.write(frame(0x01, "["));
    assert.ok(await raw.repeat(frame(0x00, " ".repeat(1000)), 200e6));
  },

  async "half-open handshakes, and sockets that vanish"(t, server) {
    const stalled = await Promise.all(
      Array.from({ length: 100 }, (_, length) => Raw.open(t, server, upgrade().slice(0, length))),
    );
    for (let count = 0; count < 50; count++) (await Raw.open(t, server, upgrade())).socket.resetAndDestroy();
    await Promise.all(stalled.map((raw) => raw.closed()));
  },

  async "a flood of requests"(t, server, game) {
    const client = await connect(t, server);
    for (let count = 0; count < 3000; count++) client.send({ type: "move", game, square: "a1" });
    assert.ok((await client.next("error", ({ code }) => code === "rate_limited")).retry_after_ms > 0);
  },

  async "floods from sockets that never read"(t, server) {
    for (const bytes of [
      frame(0x89, "x".repeat(125)),
      frame(0x81, `{"type":"ping","id":"${"x".repeat(128)}"}`),
    ]) {
      const raw = await Raw.upgraded(t, server);
      raw.socket.pause();
      assert.ok(await raw.repeat(Buffer.concat(Array(100).fill(bytes)), 100e6));
    }
  },

  async "odd HTTP paths and methods"(t, server) {
    const cases = [
      ["GET /../../etc/passwd", 404],
      ["GET /assets/%2e%2e/%00", 404],
      ["GET /api/v1/games/\xff\xfe", 404],
      ["GET /api/v1/games//history", 404],
      ["GET /api/v2", 404],
      ["GET *", 404],
      ["GET /ws", 426],
      ["GET /g/<script>", 200],
      ["HEAD /", 200],
      ["POST /", 405],
      ["BREW /ws", 405],
      ["GET / /", 400],
      ["\x16\x03\x01\x02\x00", 400],
    ];
    for (const [line, status] of cases) {
      const raw = await Raw.open(
        t,
        server,
        Buffer.from(`${line} HTTP/1.1\r\nHost: x; script-src *\r\nConnection: close\r\n\r\n`, "latin1"),
      );
      assert.equal(await raw.status(), status, line);
      await raw.closed();
      assert.doesNotMatch(raw.text, /script-src \*|<script>/);
    }
    assert.equal(
      await (await Raw.open(t, server, upgrade().replace("Version: 13", "Version: 7"))).status(),
      426,
    );
    assert.equal(
      await (await Raw.open(t, server, upgrade().replace(/Sec-WebSocket-Key.*\r\n/, ""))).status(),
      400,
    );
  },
};

test("100 honest games are unharmed by broken clients, and memory stays bounded", async (t) => {
  const server = await startServer(t);
  const { pid } = server.program.child;
  const tables = [];
  while (tables.length < 100) {
    const [host, guest] = [await connect(t, server), await connect(t, server)];
    const { game } = await host.must({ type: "create", clock: { initial_ms: 3_600_000 } });
    await guest.must({ type: "join", game });
    tables.push({ game, players: [host, guest] });
  }
  const peakBefore = peakMib(pid);

  // Each kind of trouble meets a few plies of every game, so that all games outlast all of it.
  let movesLeft = 0;
  for (const { players } of tables) for (const player of players) autoplay(player, () => movesLeft-- > 0);
  const playOn = (moves) => {
    movesLeft = moves;
    for (const { game, players } of tables) for (const player of players) player.send({ type: "join", game });
  };
  for (const [name, misbehave] of Object.entries(brokenClients)) {
    playOn(500);
    await t.test(name, (subtest) => misbehave(subtest, server, tables[0].game));
  }
  playOn(Infinity);

  for (const { game, players } of tables) {
    for (const player of players) {
      assertPlayedOut(await finalState(player, game));
      // Joining again repeats a state, to which a move may already be on its way.
      assert.deepEqual(
        player.received.filter(({ code }) => code && code !== "stale_move" && code !== "game_over"),
        [],
      );
    }
  }
  const grown = peakMib(pid) - peakBefore;
  const skip = isSanitized(pid) && "a sanitizer's own records grow with the work";
  await t.test("peak memory grows by less than 32 MiB", { skip }, () =>
    assert.ok(grown < 32, `${grown} MiB`),
  );
});
