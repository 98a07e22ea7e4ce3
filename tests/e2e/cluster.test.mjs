// Each feature, with those who take part on different nodes.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { certificate, newAuthority } from "../support/certificates.mjs";
import { connect, open } from "../support/client.mjs";
import { Cluster, Nats, startCluster } from "../support/cluster.mjs";
import { ENDGAME } from "../support/endgame.mjs";
import { administrator, BLITZ, profileOf, register } from "../support/members.mjs";
import { Server, scratchFolder, startServer, terminalUser } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";

const cluster = new Cluster();
before(() => cluster.start(3, ["--no-rate-limits", "--public-url", "https://othello.example.org"]));
after(() => cluster.stop());

const onEachNode = (t) => Promise.all(cluster.nodes.map((node) => connect(t, node)));
const fromEachNode = (path) =>
  Promise.all(cluster.nodes.map(async ({ url }) => (await fetch(url + path)).text()));

async function assertSameEverywhere(path, pattern) {
  const [first, ...others] = await fromEachNode(path);
  assert.match(first, pattern);
  assert.deepEqual(others, [first, first]);
}

test("play, spectating, chat, presence and a rematch", async (t) => {
  const [ann, bob, fan] = await onEachNode(t);
  const { game } = await ann.must({ type: "create", color: "white" });
  await fan.must({ type: "watch", game });
  await bob.must({ type: "join", game });
  await fan.next("room", ({ players }) => players.black?.connected);
  assert.equal((await bob.ask({ type: "move", game, square: "e3" })).code, "not_your_turn");
  await bob.must({ type: "rename", name: "Roberto" });
  await fan.next("room", ({ players }) => players.black?.name === "Roberto");
  await bob.must({ type: "chat", game, text: "good luck" });
  assert.equal((await ann.next("chat")).from.name, "Roberto");
  await bob.must({ type: "leave", game });
  await ann.next("room", ({ players }) => players.black?.connected === false);

  for (const player of [bob, ann]) await autoplay(player).must({ type: "join", game });
  const end = await finalState(fan, game);
  assertPlayedOut(end);
  assert.ok(!fan.received.some(({ type }) => type === "chat"));
  await assertSameEverywhere(`/api/v1/games/${game}`, /Roberto/);
  await assertSameEverywhere(`/api/v1/games/${game}.ggf`, /P[BW]\[Roberto\]/);
  for (const answer of await fromEachNode("/api/v1/games/00000000")) assert.match(answer, /no_such_game/);

  await ann.must({ type: "offer", game, kind: "rematch" });
  await bob.must({ type: "accept", game, kind: "rematch" });
  assert.equal((await ann.next("game_started")).game, (await bob.next("game_started")).game);
});

test("a finished game is reviewed from any node", async (t) => {
  const clients = await onEachNode(t);
  const [ann, bob] = clients;
  const { game } = await ann.must({ type: "create", position: ENDGAME.position });
  for (const player of [bob, ann]) await autoplay(player).must({ type: "join", game });
  const end = await finalState(ann, game);
  for (const client of clients) {
    await client.must({ type: "review", game });
    assert.equal((await client.next("review", ({ complete }) => complete)).moves, end.moves);
  }
});

test("the engine gives no help in a game of one's own on another node", async (t) => {
  const [ann, bob] = await onEachNode(t);
  const position = `${"X".repeat(20)}O${"-".repeat(6)}OX${"-".repeat(6)}XO${"-".repeat(27)} X`;
  const { game } = await ann.must({ type: "create", position });
  await bob.must({ type: "join", game });
  assert.equal((await bob.ask({ type: "evaluate", position })).code, "not_allowed");
});

test("a game against the computer goes on from another node, in the terminal", async (t) => {
  const [ann] = await onEachNode(t);
  const { game } = await ann.must({ type: "create", computer: 1, color: "black" });
  const watcher = terminalUser(t, cluster.nodes[2]).start(`watch ${game}`);
  await watcher.waitFor(/Computer/);
  const again = autoplay(await connect(t, cluster.nodes[1], { token: ann.welcome.token }));
  assert.deepEqual(again.welcome.games, [game]);
  await again.must({ type: "join", game });
  assertPlayedOut(await finalState(again, game));
  await watcher.waitFor(/wins|[dD]raw/);
});

test("the lobby lists the games of all nodes", async (t) => {
  const players = await onEachNode(t);
  for (const player of players) {
    await player.must({ type: "watch_lobby" });
    await player.must({ type: "create", public: true });
  }
  for (const player of players)
    await player.next("lobby", ({ open, open_total }) => open.length === 3 && open_total === 3);
});

test("quick pairing, challenges, ratings and who is online", async (t) => {
  const members = await Promise.all(
    cluster.nodes.map((node, number) => register(t, node, `Seeker ${number}`)),
  );
  for (const [number, ann] of members.entries()) {
    const bob = members[(number + 1) % 3];
    for (const player of [ann, bob]) await player.must({ type: "seek", clock: BLITZ });
    assert.equal((await ann.next("game_started")).game, (await bob.next("game_started")).game);

    await ann.must({ type: "challenge", name: bob.welcome.player.name, clock: BLITZ, rated: true });
    const { challenge } = await bob.next("challenge", ({ to }) => to.id === bob.welcome.player.id);
    await bob.must({ type: "accept_challenge", challenge });
    const [{ game }] = await Promise.all([ann.next("game_started"), bob.next("game_started")]);
    await bob.must({ type: "resign", game });
    for (const player of [ann, bob]) await player.next("account");
    assert.equal((await profileOf(cluster.nodes[(number + 2) % 3], ann.welcome.player.name)).online, true);
  }
  await assertSameEverywhere("/api/v1/leaderboard", /("Seeker \d".*"online":true.*){3}/);
});

test("a transfer code works once, on any node", async (t) => {
  for (const [number, guest] of (await onEachNode(t)).entries()) {
    await guest.must({ type: "transfer" });
    const transfer = (await guest.next("transfer_code")).code;
    const moved = await connect(t, cluster.nodes[(number + 1) % 3], { transfer });
    assert.equal(moved.welcome.player.id, guest.welcome.player.id);
    const late = await open(t, cluster.nodes[(number + 2) % 3]);
    assert.equal((await late.ask({ type: "hello", protocol: 1, transfer })).code, "bad_token");
  }
});

test("a tournament is directed, followed and exported from any node", async (t) => {
  const director = await register(t, cluster.nodes[0], "Dee");
  await director.must({ type: "create_tournament", name: "Cup", rounds: 1, clock: BLITZ });
  const { tournament } = await director.next("tournament");
  const players = [...(await onEachNode(t)), ...(await onEachNode(t))];
  for (const player of players) await player.must({ type: "enter", tournament });
  await players[2].must({ type: "watch_tournament", tournament });
  const elsewhere = await connect(t, cluster.nodes[1], { token: director.welcome.token });
  await elsewhere.must({ type: "direct_tournament", tournament, action: "start" });
  for (const player of players)
    await player.must({ type: "join", game: (await player.next("game_started")).game });
  for (const board of [1, 2, 3])
    await elsewhere.must({
      type: "set_result",
      tournament,
      round: 1,
      board,
      score: { black: 40, white: 24 },
    });
  for (const player of players)
    assert.equal((await player.next("state", ({ result }) => result)).result.reason, "adjudication");
  await players[2].next("tournament", ({ status }) => status === "finished");
  await assertSameEverywhere(`/api/v1/tournaments/${tournament}`, /"finished"/);
  await assertSameEverywhere(`/api/v1/tournaments/${tournament}.csv`, /Guest/);
});

test("log-out, mutes, bans and closing the site reach every node", async (t) => {
  const [first, second, third] = cluster.nodes;
  const root = await administrator(t, first);
  const ann = await register(t, second, "Ann");
  const phone = await connect(t, third, { token: ann.welcome.token });
  await ann.must({ type: "log_out", everywhere: true });
  assert.equal(await phone.closed(), 1008);

  const [pest, bystander] = [await connect(t, second, { name: "Pest" }), await connect(t, third)];
  const player = pest.welcome.player.id;
  // The presence shard has heard of a connection once it has answered it.
  await pest.must({ type: "cancel_seek" });
  await root.must({ type: "find_players", name: "pest" });
  assert.deepEqual(
    (await root.next("players")).players.map(({ online }) => online),
    [true],
  );
  await root.must({ type: "moderate", player, muted: true });
  await pest.next("account", ({ account }) => account.muted);
  await root.must({ type: "moderate", player, banned: true });
  assert.equal(await pest.closed(), 1008);
  await root.must({ type: "set_access", closed: true });
  assert.equal(await bystander.closed(), 1008);
});

test("nodes that NATS has turned away say why, and come back once it lets them in", async (t) => {
  const own = await startCluster(t, 2);
  const [ann, bob] = await Promise.all(own.nodes.map((node) => connect(t, node)));
  const { game } = await ann.must({ type: "create", color: "white" });

  await own.nats.stop();
  await own.nats.start(["--user", "othello", "--pass", "another-password"]);
  for (const { program } of own.nodes) {
    await program.waitFor(/cannot reach NATS: Auth.*trying again/, "stderr");
    await program.waitFor(/out of touch with node/, "stderr");
  }
  await own.nats.stop();
  await own.nats.start();
  await own.balanced();

  for (const player of [bob, ann]) await autoplay(player).must({ type: "join", game });
  assertPlayedOut(await finalState(ann, game));
});

test("nodes reach NATS over TLS with a certificate of their own, and trust no other server", async (t) => {
  const authority = newAuthority("Ours");
  const served = certificate("nats", "subjectAltName=DNS:localhost", authority);
  const own = certificate("node", "extendedKeyUsage=clientAuth", authority);
  const secure = new Nats();
  atEnd(t, () => secure.stop());
  await secure.start([
    "--tlsverify",
    "--tlscacert",
    authority.file,
    "--tlscert",
    served.file,
    "--tlskey",
    served.key,
  ]);
  const database = cluster.postgres.database();
  const nodeAt = (url, ca = authority) => ({
    args: ["--nats-ca-file", ca.file, "--nats-cert-file", own.file, "--nats-key-file", own.key],
    env: { OTHELLO_DATABASE: database, OTHELLO_NATS: url },
  });

  const trusting = nodeAt(`tls://localhost:${secure.port}`);
  const pair = [await startServer(t, trusting), await startServer(t, trusting)];
  const { game } = await (await connect(t, pair[0])).must({ type: "create" });
  assert.ok((await (await connect(t, pair[1])).must({ type: "join", game })).color);

  for (const [wrong, cause] of [
    [nodeAt(`tls://localhost:${secure.port}`, newAuthority("Theirs")), /its certificate must be/],
    [nodeAt(`tls://127.0.0.1:${secure.port}`), /its certificate must be/],
    [nodeAt(`tls://localhost:${cluster.nats.port}`), /cannot reach NATS: Secure Connection not available/],
    [nodeAt(`nats://localhost:${secure.port}`), /begins with tls:/],
  ]) {
    const node = new Server(wrong);
    await assert.rejects(node.start());
    assert.match(node.program.stderr, cause);
  }
});

test("NATS with a small max_payload and an odd password carries the largest tournament", async (t) => {
  const config = join(scratchFolder(), "nats.conf");
  writeFileSync(config, 'max_payload: 16384\nauthorization { user: othello, password: "a,b@c" }\n');
  const { nodes } = await startCluster(t, 2, undefined, {
    natsArgs: ["-c", config],
    login: "othello:a,b%40c@",
  });
  const dee = await register(t, nodes[0], "Dee");
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  for (const node of nodes) {
    const director = await connect(t, node, { token: dee.welcome.token });
    for (let offset = 0; offset < 512; offset += 128) {
      const entrants = Array.from({ length: 128 }, (_, index) => ({ name: `Player ${offset + index}` }));
      await director.must({ type: "add_entrants", tournament, entrants, offset, total: 512 });
    }
    assert.equal((await director.latest("tournament")).standings.length, 512);
  }
});
