// The whole path of a notification, to push services of our own on loopback.
import assert from "node:assert/strict";

import test from "node:test";
import { newAuthority } from "../support/certificates.mjs";
import { connect } from "../support/client.mjs";
import { register, SLOW } from "../support/members.mjs";
import { Postgres } from "../support/postgres.mjs";
import { startServer } from "../support/programs.mjs";
import { newKeys, startPushService, TRUSTING } from "../support/push-service.mjs";
import { atEnd } from "../support/teardown.mjs";

/** Ann has subscribed, and has left a game in which Bo is to move first. */
async function table(t, server, service, more) {
  const bo = await connect(t, server, { name: "Bo <b>" });
  const ann = await connect(t, server, { name: "Ann" });
  const subscription = service.subscription(more);
  await ann.must(subscription);
  const { game } = await bo.must({ type: "create", color: "white", clock: SLOW });
  await ann.must({ type: "join", game });
  await ann.must({ type: "leave", game });
  return { ann, bo, game, subscription, move: () => bo.must({ type: "move", game, square: "e3" }) };
}

async function assertWholePath(t, server) {
  const service = await startPushService(t);
  const { ann, bo, game, move } = await table(t, server, service, { language: "ja" });
  await move();
  const { notification, headers, claims } = await service.next();
  assert.deepEqual(notification, {
    kind: "move",
    path: `/g/${game}`,
    tag: `/g/${game}`,
    to: ann.welcome.player.id,
    waiting: 1,
    language: "ja",
    game,
    color: "black",
    opponent: bo.welcome.player,
    my_turn: true,
    square: "e3",
  });
  assert.equal(headers["content-encoding"], "aes128gcm");
  assert.ok(headers.ttl > 250_000 && headers.ttl <= 259_200, headers.ttl);
  assert.match(headers.topic, /^[0-9a-f]{32}$/);
  assert.deepEqual([claims.key, claims.aud], [ann.welcome.site.push_key, service.origin]);
  assert.ok(claims.exp * 1000 > Date.now() && claims.exp * 1000 < Date.now() + 86_400_000);

  await bo.must({ type: "resign", game });
  const end = await service.next();
  assert.deepEqual(
    [end.notification.kind, end.notification.result.winner, end.notification.waiting],
    ["end", "black", 0],
  );
  assert.equal(end.headers.topic, headers.topic, "one for each game replaces the last");
  return claims;
}

test("a move and an end reach the device, encrypted and signed", async (t) => {
  const args = [...TRUSTING.args, "--public-url", "https://othello.example.org"];
  const { sub } = await assertWholePath(t, await startServer(t, { ...TRUSTING, args }));
  assert.equal(sub, "https://othello.example.org");
});

test("the same from PostgreSQL", async (t) => {
  const postgres = new Postgres();
  await postgres.create();
  atEnd(t, () => postgres.stop());
  const env = { ...TRUSTING.env, OTHELLO_DATABASE: postgres.database() };
  await assertWholePath(t, await startServer(t, { ...TRUSTING, env }));
});

test("a crash loses no notification, and keeps the key", async (t) => {
  const server = await startServer(t, TRUSTING);
  const service = await startPushService(t);
  service.answer = () => {};
  const { move } = await table(t, server, service);
  await move();
  const first = await service.next();
  service.answer = () => [201];
  await server.restart("SIGKILL");
  const second = await service.next();
  assert.deepEqual([second.notification, second.claims.key], [first.notification, first.claims.key]);
});

test("a busy service is tried again", async (t) => {
  const server = await startServer(t, TRUSTING);
  const service = await startPushService(t);
  const answers = [[429, { "Retry-After": "1" }]];
  service.answer = () => answers.shift() ?? [201];
  const { move } = await table(t, server, service);
  await move();
  assert.equal((await service.next()).path, (await service.next()).path);
  await server.program.waitFor(/will be tried again: it answered 429/, "stderr");
});

test("a subscription that has expired is removed", async (t) => {
  const server = await startServer(t, { ...TRUSTING, args: [...TRUSTING.args, "--log-level", "debug"] });
  const service = await startPushService(t);
  service.answer = () => [410];
  const { ann, bo, game, move } = await table(t, server, service);
  await move();
  await service.next();
  await server.program.waitFor(/a subscription at .* has ended/, "stderr");
  const other = service.subscription();
  await ann.must(other);
  // Parcels go out together, so by the second that the new device gets, the old one would have had the first.
  service.answer = () => [201];
  await bo.must({ type: "resign", game });
  const paths = [(await service.next()).path];
  await bo.must({ type: "challenge", player: ann.welcome.player.id, clock: SLOW });
  paths.push((await service.next()).path);
  assert.deepEqual(
    paths.map((path) => service.origin + path),
    [other.endpoint, other.endpoint],
  );
});

test("a service that hangs delays neither moves nor other services", async (t) => {
  const server = await startServer(t, TRUSTING);
  const [dead, alive] = [await startPushService(t), await startPushService(t)];
  dead.answer = () => {};
  for (let count = 0; count < 40; ++count) await (await table(t, server, dead)).move();
  const { move, game } = await table(t, server, alive);
  await move();
  assert.equal((await alive.next()).notification.game, game);
  assert.ok(
    dead.pushes.length < 40 || /no answer/.test(server.program.stderr),
    "the dead one has a share only",
  );
  assert.equal(await server.stop(), 0);
});

test("only HTTPS to an allowed host is taken, with keys that work", async (t) => {
  const [allowed, other] = [await startPushService(t), await startPushService(t)];
  const args = ["--push-hosts", new URL(allowed.origin).host];
  const ann = await connect(t, await startServer(t, { ...TRUSTING, args }));
  const good = allowed.subscription();
  const offCurve = Buffer.from(newKeys().p256dh, "base64url").fill(1, 40).toString("base64url");
  for (const [change, reason] of [
    [{ endpoint: good.endpoint.replace("https", "http") }, "bad_push_endpoint"],
    [{ endpoint: good.endpoint.replace("//", "//user@") }, "bad_push_endpoint"],
    [{ endpoint: other.subscription().endpoint }, "push_host_refused"],
    [{ p256dh: offCurve }, "wrong_value"],
    [{ auth: "c2hvcnQ" }, "wrong_value"],
    [{ language: "ja\n" }, "wrong_value"],
  ])
    assert.equal((await ann.ask({ ...good, ...change })).reason, reason, JSON.stringify(change));
  await ann.must({ ...good, auth: `${good.auth}==` });
  assert.equal(allowed.connections + other.connections, 0, "subscribing connects to nothing");
});

test("nothing goes to a service whose certificate is wrong, or where a redirect points", async (t) => {
  const target = await startPushService(t);
  const redirecting = await startPushService(t);
  redirecting.answer = () => [307, { Location: target.subscription().endpoint }];
  for (const [service, complaint, pushes] of [
    [await startPushService(t, { issuer: newAuthority("Stranger") }), /certificate verify failed/, 0],
    [await startPushService(t, { address: "127.0.0.2" }), /certificate verify failed/, 0],
    [redirecting, /was dropped: it answered 307/, 1],
  ]) {
    const server = await startServer(t, TRUSTING);
    await (await table(t, server, service)).move();
    await server.program.waitFor(complaint, "stderr");
    assert.equal(service.pushes.length, pushes);
    assert.doesNotMatch(server.program.stderr, /\/push\//, "an endpoint is a secret");
  }
  assert.equal(target.connections, 0);
});

test("a challenge reaches a member who is offline", async (t) => {
  const server = await startServer(t, TRUSTING);
  const service = await startPushService(t);
  const ann = await register(t, server, "Ann");
  await ann.must(service.subscription());
  await ann.close();
  await (await register(t, server, "Bo")).must({ type: "challenge", name: "ann", clock: SLOW });
  const { kind, path, opponent } = (await service.next()).notification;
  assert.deepEqual([kind, path, opponent.name], ["challenge", "/", "Bo"]);
});

test("no-push switches it all off", async (t) => {
  const service = await startPushService(t);
  const ann = await connect(t, await startServer(t, { args: [...TRUSTING.args, "--no-push"] }));
  assert.equal(ann.welcome.site.push_key, null);
  assert.equal((await ann.ask(service.subscription())).reason, "push_off");
});
