// The protocol over real sockets, from a client that shares no code with the server.
import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { assertValid, connect, schema, startGame } from "../support/client.mjs";
import { tourAsGuests } from "../support/guests.mjs";
import { tourAsMembers } from "../support/members.mjs";
import { Program, root, scratchFolder, startServer } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";

const manual = readFileSync(join(root, "docs/protocol.md"), "utf8");

test("many games run at once, and a spectator sees each ply as the referee does", async (t) => {
  const server = await startServer(t);
  const [host, guest, fan] = await Promise.all([1, 2, 3].map(() => connect(t, server)));
  autoplay(host);
  autoplay(guest);
  const games = await Promise.all(
    Array.from({ length: 12 }, async (_, index) => {
      const first = index % 2 ? "black" : "white";
      const { game } = await host.must({ type: "create", first });
      await fan.must({ type: "watch", game });
      await guest.must({ type: "join", game: game.toLowerCase() });
      return { game, first, end: await finalState(fan, game) };
    }),
  );
  for (const { game, first, end } of games) {
    assertPlayedOut(end, first);
    assert.deepEqual(await finalState(guest, game), end);
    const states = fan.received.filter((m) => m.type === "state" && m.game === game).slice(1);
    assert.equal(states.length, end.ply + 1);
    for (const [ply, { board, turn, legal, version, moves, passed, last }] of states.entries()) {
      assert.deepEqual({ board, turn, legal }, replay(first, moves));
      assert.equal(version, ply + 2);
      assert.equal(passed !== null, turn === last?.color);
    }
  }
});

test("with a large crowd, whose players are written to first, everyone gets each state once and in order", async (t) => {
  const server = await startServer(t);
  const { game, white, black, play } = await startGame(t, server);
  const crowd = await Promise.all(Array.from({ length: 70 }, () => connect(t, server)));
  await Promise.all(crowd.map((fan) => fan.must({ type: "watch", game })));
  await play("e3f3");
  await white.must({ type: "resign", game });
  for (const client of [white, black, ...crowd]) {
    await finalState(client, game);
    const states = client.received.filter(({ type, ply }) => type === "state" && ply > 0);
    assert.deepEqual(
      states.map(({ moves }) => moves),
      ["e3", "e3f3", "e3f3"],
    );
  }
});

test("real traffic has every message of the schema, is valid by it, and leaks no token or password", async (t) => {
  const server = await startServer(t, { args: ["--log-level", "debug"] });
  const { game, white, black, fan } = await tourAsGuests(t, server);
  const clients = [white, black, fan, ...(await tourAsMembers(t, server))];
  for (const [direction, log] of [
    ["ClientMessage", "sent"],
    ["ServerMessage", "received"],
  ]) {
    const messages = clients.flatMap((client) => client[log]);
    for (const message of messages) assertValid(direction, message);
    const types = schema.$defs[direction].oneOf.map(
      ({ $ref }) => schema.$defs[$ref.split("/").at(-1)].properties.type.const,
    );
    assert.deepEqual(new Set(messages.map(({ type }) => type)), new Set(types));
    for (const type of types) assert.ok(manual.includes(`\`${type}\``), `${type} is in the manual`);
  }
  const api = await (await fetch(`${server.url}/api/v1/games/${game}`)).text();
  await server.stop();
  const elsewhere = JSON.stringify([
    black.received,
    fan.received,
    api,
    server.program.stdout,
    server.program.stderr,
  ]);
  const secrets = clients
    .slice(3)
    .flatMap(({ sent, received }) => [...sent, ...received])
    .flatMap(({ token, password, new_password, type, code, codes = [], recovery_codes = [] }) => [
      ...[...codes, ...recovery_codes].flatMap((each) => [each, each.replaceAll("-", "")]),
      token,
      password,
      new_password,
      type === "invitation" && code,
    ])
    .filter(Boolean);
  const stored = readFileSync(join(server.data, "othello.db"), "latin1");
  assert.ok(secrets.length > 8 && stored.includes("$argon2id$"));
  for (const secret of [white.welcome.token, ...secrets])
    assert.ok(!(elsewhere + stored).includes(secret), secret);
});

test("an id comes back once, after the state it caused, and no id means no ok", async (t) => {
  const { game, white, black } = await startGame(t, await startServer(t));
  await white.latest("state");
  white.received.length = 0;
  white.send({ type: "move", game, square: "e3", id: "first" });
  await white.next("ok", ({ id }) => id === "first");
  await black.must({ type: "move", game, square: "f3" });
  white.send({ type: "resign", game });
  await finalState(white, game);
  await white.latest("state");
  assert.deepEqual(
    white.received.map(({ type }) => type),
    ["state", "ok", "state", "state", "ok"],
  );
});

test("the manual's bot plays a whole game against itself", async (t) => {
  const server = await startServer(t);
  const folder = scratchFolder();
  symlinkSync(join(root, "tests/node_modules"), join(folder, "node_modules"));
  writeFileSync(join(folder, "bot.mjs"), manual.match(/```js\n(.*?)```/s)[1]);
  const bot = (...args) =>
    new Program(process.execPath, [join(folder, "bot.mjs"), server.socketUrl, ...args]);
  const first = bot();
  const [, game] = await first.waitFor(/game (\w{8})/);
  const second = bot(game);
  assert.deepEqual([await first.ended(), await second.ended()], [0, 0]);
  const { state } = await (await fetch(`${server.url}/api/v1/games/${game}`)).json();
  assertPlayedOut(state);
  assert.match(second.stdout, new RegExp(`Black ${state.discs.black}, White ${state.discs.white}`));
});

test("the manual's examples are valid", () => {
  const examples = [...manual.matchAll(/```json\n(.*?)```/gs)].flatMap(([, block]) =>
    block.trim().split(/\n(?=\{)/),
  );
  assert.ok(examples.length > 10);
  for (const example of examples.map((text) => JSON.parse(text))) {
    const kinds = { type: "ServerMessage", plies: "HistoryDocument", entrants: "RosterDocument" };
    assertValid(Object.entries(kinds).find(([field]) => field in example)?.[1] ?? "Summary", example);
  }
});

test("the API gives a game and its history, with passes", async (t) => {
  const server = await startServer(t, { args: ["--first", "black"] });
  const { game, play } = await startGame(t, server);
  const state = await play("d3c3b3b2f5a3a1c1e3");
  const get = async (path) => {
    const response = await fetch(`${server.url}/api/v1/games/${path}`);
    return [response.status, await response.json()];
  };
  const [, document] = await get(game.toLowerCase());
  assertValid("GameDocument", document);
  assert.deepEqual(document.state, state);

  const [, history] = await get(`${game}/history?fresh=1`);
  assertValid("HistoryDocument", history);
  assert.deepEqual(
    history.plies.map(({ passed }) => passed),
    [...Array(7).fill(null), "black", null],
  );
  assert.equal(history.plies.at(-1).board, state.board);

  for (const path of ["ZZZZZZZZ", "ZZZZZZZZ/history", "nonsense", ""]) {
    const [status, error] = await get(path);
    assert.deepEqual([status, error.type, error.code], [404, "error", "no_such_game"]);
  }
});

test("a flag falls on the real clock without anyone sending anything", async (t) => {
  const { game, black, play } = await startGame(t, await startServer(t), { clock: { initial_ms: 1000 } });
  await play("e3f3");
  const { result, clock } = await finalState(black, game);
  assert.deepEqual(result, { winner: "black", reason: "timeout", score: { black: 64, white: 0 } });
  assert.deepEqual(clock, { black_ms: 1000, white_ms: 0, running: null });
});
