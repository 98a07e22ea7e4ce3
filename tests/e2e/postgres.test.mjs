// One server on a real PostgreSQL.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createConnection, createServer } from "node:net";
import { after, before, test } from "node:test";
import { assertPlayedOut, autoplay, finalState } from "../support/autoplay.mjs";
import { connect, startGame } from "../support/client.mjs";
import { playerList, realEvent } from "../support/federation.mjs";
import { addToLibrary, assertExplorerAgrees, fileOf, randomGames } from "../support/library.mjs";
import {
  administrator,
  dataOf,
  PASSWORD,
  profileOf,
  ratedGame,
  register,
  tourAsMembers,
} from "../support/members.mjs";
import { Postgres } from "../support/postgres.mjs";
import { binary, freePort, Program, Server, startServer } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";

const postgres = new Postgres();
before(() => postgres.create());
after(() => postgres.stop());

const on = (url, ...args) => ({ args, env: { OTHELLO_DATABASE: url } });

async function command(status, ...args) {
  const program = new Program(binary("othello-server"), ["--listen", "127.0.0.1:0", ...args]);
  assert.equal(await program.ended(), status, program.stderr);
  return program.stdout + program.stderr;
}

test("the stores' own suite passes on it", async () => {
  const suite = new Program(binary("othello-tests"), ["--gtest_filter=*AnyStore*:*PostgresLeases*"], {
    env: { OTHELLO_TEST_DATABASE: postgres.database() },
  });
  assert.equal(await suite.ended(), 0, suite.stdout + suite.stderr);
  assert.match(suite.stdout, /OK \] .*PostgresReopened/);
  assert.match(suite.stdout, /OK \] .*PostgresLeases/);
});

test("accounts, ratings, administration and tournaments work on it", async (t) => {
  const server = await startServer(t, on(postgres.database()));
  await tourAsMembers(t, server);
  await server.restart("SIGKILL");
  assert.equal((await profileOf(server, "Root")).tally.wins, 1);
  assert.doesNotMatch(server.program.stderr, /error/);
});

test("a report with its evidence, recovery and a member's download work on it", async (t) => {
  const server = await startServer(t, on(postgres.database()));
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")];
  const game = await ratedGame(ann, bob);
  await ann.must({ type: "move", game, square: "e3" });
  await bob.must({ type: "move", game, square: "f3" });
  await bob.must({ type: "chat", game, text: "Idiot" });
  for (const comment of ["Rude", "Très impoli"])
    await ann.must({ type: "report", kind: "chat", game, player: bob.welcome.player.id, comment });
  await bob.must({ type: "resign", game });
  await server.restart("SIGKILL");
  const root = await administrator(t, server);
  await root.must({ type: "list_reports" });
  assert.deepEqual(
    (await root.latest("reports")).reports.map(({ comment, moves, chat }) => [comment, moves, chat[0].text]),
    [["Très impoli", "e3f3", "Idiot"]],
  );
  const [recovery_code] = ann.welcome.recovery_codes;
  const data = await dataOf(
    server,
    await connect(t, server, { name: "Ann", recovery_code, password: PASSWORD }),
  );
  assert.deepEqual(
    ["account", "logins", "ratings", "games", "reports_made", "chat"].map((part) => data[part].length),
    [1, 1, 1, 1, 1, 0],
  );
  assert.match(JSON.stringify(data.ratings), /1662/);
  assert.match(JSON.stringify((await dataOf(server, bob)).chat), /Idiot/);
  assert.doesNotMatch(server.program.stderr, /error/);
});

test("the library and studies work on it, also after they were copied from SQLite", async (t) => {
  const games = randomGames(2200);
  const before = await startServer(t);
  const headers = { "Othello-Token": (await register(t, before, "Ann")).welcome.token };
  const saved = await fetch(`${before.url}/api/v1/studies?name=A`, { method: "POST", body: "f5d6", headers });
  const { study } = await saved.json();
  await addToLibrary(before, [fileOf(games.slice(0, 1100))]);
  await before.stop();
  const url = postgres.database();
  await command(0, "--data", before.data, "--database", url, "copy");

  const server = await startServer(t, on(url));
  const { stdout } = await addToLibrary(server, [fileOf(games)], { args: ["--database", url] });
  assert.match(stdout, /1100 added, 1100 already there/);
  await assertExplorerAgrees(server, games);
  assert.equal(
    (await (await fetch(`${server.url}/api/v1/studies/${study}`, { headers })).json()).game.moves,
    "f5d6",
  );
});

test("rated games go on through a crash of the database, lose no seen move, and count once", async (t) => {
  const server = await startServer(t, on(postgres.database(), "--no-rate-limits"));
  let mayMove = false;
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")].map((client) =>
    autoplay(client, () => mayMove),
  );
  const games = [];
  for (let count = 0; count < 40; count++) games.push(await ratedGame(ann, bob));
  mayMove = true;
  for (const game of games) for (const client of [ann, bob]) client.send({ type: "join", game });
  await ann.next("state", ({ ply }) => ply === 20);
  await postgres.stop();
  await ann.next("room", ({ paused }) => paused === "storage");
  assert.equal((await fetch(`${server.url}/readyz`)).status, 503);
  await postgres.start();
  for (const game of games) {
    const end = await finalState(bob, game);
    assertPlayedOut(end);
    for (const seen of ann.received.filter((m) => m.type === "state" && m.game === game))
      assert.ok(end.moves.startsWith(seen.moves));
  }
  const { wins, draws, losses } = (await profileOf(server, "Ann")).tally;
  assert.equal(wins + draws + losses, games.length);
});

test("a restart of the database between moves goes unnoticed", async (t) => {
  const server = await startServer(t, on(postgres.database()));
  const { play, white } = await startGame(t, server);
  await postgres.stop("SIGINT");
  await postgres.start();
  assert.equal((await play("e3")).ply, 1);
  await white.must({ type: "list_games" });
});

/** Stands before the database. Once `fate` is set, it cuts the server off at the next commit, which then `arrives` or not. */
async function cutAtCommit(t) {
  const relay = { fate: null };
  const sockets = [];
  const listener = createServer((near) => {
    const far = createConnection(postgres.port, "127.0.0.1");
    sockets.push(near, far);
    for (const socket of [near, far]) socket.on("error", () => {});
    far.on("data", (bytes) => near.write(bytes)).on("close", () => near.destroy());
    near.on("end", () => far.end());
    near.on("data", (bytes) => {
      const fate = bytes.includes("COMMIT") && relay.fate;
      if (!fate || fate.arrives) far.write(bytes);
      if (!fate) return;
      relay.fate = null;
      // The database's side stays open, as when a cable is pulled.
      fate.arrives ? far.prependOnceListener("data", () => near.destroy()) : near.destroy();
    });
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  atEnd(t, () => {
    listener.close();
    for (const socket of sockets) socket.destroy();
  });
  return Object.assign(relay, { port: listener.address().port });
}

test("the outcome of a commit whose answer was lost is found out", async (t) => {
  const relay = await cutAtCommit(t);
  const server = await startServer(t, on(postgres.database().replace(`:${postgres.port}`, `:${relay.port}`)));
  const { game, white } = await startGame(t, server);
  await white.next("state", ({ status }) => status === "playing");
  for (const arrives of [false, true]) {
    relay.fate = { arrives };
    assert.equal((await white.ask({ type: "move", game, square: "e3" })).code, "unavailable");
    assert.equal(
      (await white.next("state", ({ status }) => status === "playing")).moves,
      arrives ? "e3" : "",
    );
  }
});

test("of servers that start together on a new database, one gets it", async (t) => {
  const url = postgres.database();
  const servers = [1, 2, 3].map(() => new Server(on(url)));
  atEnd(t, () => Promise.all(servers.map((server) => server.stop())));
  const outcomes = await Promise.allSettled(servers.map((server) => server.start()));
  assert.deepEqual(
    outcomes.map(({ reason }) => reason?.message.includes("another server is using") ?? "started").sort(),
    ["started", true, true],
  );
});

test("a server that was replaced while it was cut off stores nothing more", async (t) => {
  const url = postgres.database();
  const old = await startServer(t, on(url));
  const { game, white } = await startGame(t, old);
  await postgres.stop();
  await postgres.start();
  await (await startServer(t, on(url))).stop();
  assert.equal((await white.ask({ type: "move", game, square: "e3" })).code, "unavailable");
  await old.program.waitFor(/another server has used the database/, "stderr");
});

test("a database that is not fit is refused by cause, and no password is shown", async () => {
  const refusal = (url) => command(1, "--database", url.replace("othello@", "othello:hunter2@"));
  const [foreign, newer] = [postgres.database(), postgres.database()];
  postgres.sql(foreign, "CREATE TABLE recipes (name TEXT)");
  await command(0, "--database", newer, "admin", "Root");
  postgres.sql(newer, "UPDATE othello_schema SET version = 99");
  for (const [text, cause] of [
    [await refusal(foreign), /another program's tables/],
    [await refusal(newer), /from a newer version/],
    [await refusal(postgres.database("ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")), /must be UTF8/],
    [await refusal(`${foreign}x`), /cannot reach PostgreSQL.*does not exist/],
    [await refusal(`${foreign}%zz`), /not a PostgreSQL address/],
    [await command(2, "--database", "mysql://me:hunter2@localhost/x"), /must be an address such as/],
    [await command(2, "--nats", "nats://me:hunter2@127.0.0.1"), /--nats needs --database/],
    [await command(2, "--database", foreign, "--nats", "me:hunter2@127.0.0.1"), /must be an address such as/],
    [
      await command(
        1,
        "--database",
        postgres.database(),
        "--nats",
        `nats://me:hunter2@127.0.0.1:${await freePort()}`,
      ),
      /cannot reach NATS/,
    ],
    [await command(2, "--database", foreign, "backup", "file"), /pg_dump/],
  ]) {
    assert.match(text, cause);
    assert.doesNotMatch(text, /hunter2/);
  }
});

test("a SQLite site is copied whole, with its tokens, passwords and games under way", async (t) => {
  const url = postgres.database();
  const before = await startServer(t);
  await tourAsMembers(t, before);
  await register(t, before, "Zoë");
  const { game, white, play } = await startGame(t, before);
  await play("e3f3");
  const copy = (status) => command(status, "--data", before.data, "--database", url, "copy");
  assert.match(await copy(1), /another server is using/);
  const profile = await profileOf(before, "Root");
  await before.stop("SIGKILL");
  const copied = await copy(0);
  assert.match(copied, /rating_history: 2\n.*tournaments: 3\n.*matches/s);
  for (const rows of [/reports: 1\n/, /recovery_codes: 10\n/, /logins: 1\n/, /admin_log: [1-9]/])
    assert.match(copied, rows);
  assert.match(await copy(1), /already has players/);

  const server = await startServer(t, on(url));
  assert.deepEqual(await profileOf(server, "Root"), profile);
  await connect(t, server, { name: "ZOË", password: PASSWORD });
  await (await connect(t, server, { token: white.welcome.token })).must({ type: "move", game, square: "g3" });
});

test("a host that takes no writes is passed over", async (t) => {
  const standby = new Postgres();
  await standby.create();
  atEnd(t, () => standby.stop());
  const url = postgres.database();
  const name = url.split("/").at(-1);
  for (const step of [
    `CREATE DATABASE ${name}`,
    `ALTER DATABASE ${name} SET default_transaction_read_only = on`,
  ])
    standby.sql(`postgres://othello@127.0.0.1:${standby.port}/postgres`, step);
  const server = await startServer(t, on(url.replace("@", `@127.0.0.1:${standby.port},`)));
  await (await startGame(t, server)).play("e3");
  assert.equal(postgres.sql(url, "SELECT count(*) FROM games"), "1");
});

test("a room that is out of date cannot replace a newer revision, and catches up", async (t) => {
  const url = postgres.database();
  const server = await startServer(t, on(url));
  const { game, black, play } = await startGame(t, server);
  await play("e3");
  postgres.sql(url, "CREATE TABLE older AS TABLE games");
  await play("f3g3");
  await server.restart();
  const swap = (table) =>
    postgres.sql(url, `UPDATE games SET (revision, record) = (SELECT revision, record FROM ${table})`);
  postgres.sql(url, "CREATE TABLE newer AS TABLE games");
  swap("older");
  const mover = await connect(t, server, { token: black.welcome.token });
  await mover.must({ type: "join", game });
  swap("newer");
  assert.equal((await mover.ask({ type: "move", game, square: "d3" })).code, "unavailable");
  await mover.next("state", ({ moves }) => moves === "e3f3g3");
});

/** The records of a tournament, as release 1.0.0 stored them. */
const CUP = {
  heading:
    "01bba7b1b2ed0808034375709793ead8c1cbe1eb0700020101000101000001e0a712b817a0fe0a0006010100d9ab90f2aa" +
    "340103e8c0acef96f3ff9d0a00fe0c00eff6dd84f2b5f3c20600ba0a00db8bc5a3dce5a0f701024379640000020f0b47",
  round: "0101000101e099efb48e1701152b0102d8d6f34f",
};

test("a federation's list, an undone round and the rating for real boards are kept", async (t) => {
  const server = await startServer(t, on(postgres.database()));
  const { director, tournament, ask, playRound } = await realEvent(t, server, 0, { rounds: 1, rated: true });
  const headers = { "Othello-Token": director.welcome.token };
  await fetch(`${server.url}/api/v1/import/players`, { method: "POST", headers, body: playerList(100) });
  await ask("find_entrants", { text: "50001" });
  assert.equal((await director.latest("found_entrants")).total, 1);
  for (const name of ["Ann", "Bob"])
    await (await register(t, server, name)).must({ type: "enter", tournament });
  await ask("direct_tournament", { action: "start" });
  await ask("direct_tournament", { action: "undo_round", round: 1 });
  await ask("draft", { action: "publish" });
  await playRound();
  await ask("set_result", { round: 1, board: 1, score: { black: 0, white: 64 } });
  await server.restart("SIGKILL");
  const { over_the_board } = await (await fetch(`${server.url}/api/v1/members/Bob`)).json();
  assert.deepEqual(
    [over_the_board.rating, over_the_board.history.map(({ rating }) => rating)],
    [1662, [1662]],
  );
});

test("schema 5 is migrated, once no server of that version is left", async (t) => {
  const url = postgres.database();
  const server = await startServer(t, on(url));
  await tourAsMembers(t, server);
  await register(t, server, "Вера");
  postgres.sql(
    url,
    `ALTER TABLE members ADD rating FLOAT8 DEFAULT 1500, ADD deviation FLOAT8 DEFAULT 350, ADD volatility FLOAT8 DEFAULT 0.06,
       ADD wins INT DEFAULT 0, ADD draws INT DEFAULT 0, ADD losses INT DEFAULT 0, ADD rated_at BIGINT DEFAULT 0,
       ADD ladder SMALLINT DEFAULT 0;
     UPDATE members SET (rating, deviation, volatility, wins, draws, losses, rated_at, ladder) =
       (r.rating, r.deviation, r.volatility, r.wins, r.draws, r.losses, r.rated_at, r.ladder) FROM ratings r WHERE player = id;
     CREATE TABLE rating_changes AS SELECT game, player, number, rated_at, old_rating, new_rating FROM rating_history;
     DROP TABLE ratings, rating_history, site_time, slow_games, vacations, challenges, subscriptions, outbox;
     DROP TABLE library_games, library_index, puzzles, puzzle_attempts, studies, rulings, player_lists, board_ratings;
     ALTER TABLE games DROP filed;
     DROP TABLE arena_players, arena_bouts, clubs, club_ties, event_places, bot_faults;
     ALTER TABLE tournaments DROP club, DROP starts_at, DROP held_at, DROP called_off_at; DROP INDEX tournaments_participants;
     DROP TABLE logins, recovery_codes, reports, reported_chat, admin_log, rating_locks;
     ALTER TABLE players DROP muted_until, DROP banned_until;
     CREATE INDEX ladders ON members (ladder, rating DESC, id);
     DROP TABLE chat, board_scores; ALTER TABLE members DROP skeleton, DROP lower_skeleton;
     DROP INDEX listed_under_way, aborted_as_black, aborted_as_white; ALTER TABLE players DROP heir;
     ALTER TABLE players DROP leaving; ALTER TABLE games DROP revision; ALTER TABLE tournaments DROP revision;
     ALTER TABLE participants DROP invited; DELETE FROM site WHERE name = 'skeletons';
     ALTER TABLE games DROP unplayed; ALTER TABLE reviews DROP opened_at, DROP engine; ALTER TABLE tournaments DROP entries;
     TRUNCATE tournaments, rounds, participants;
     INSERT INTO tournaments VALUES (304243037115, 565068008408123799, 1, 0, 0, 1798220027353, '\\x${CUP.heading}');
     INSERT INTO rounds VALUES (304243037115, 1, '\\x${CUP.round}');
     UPDATE members SET name_key = 'bepa' WHERE name_key = 'вера'; UPDATE othello_schema SET version = 5`,
  );
  assert.match(await command(1, "--database", url), /stop all of those first/);
  await server.restart();
  await connect(t, server, { name: "ВЕРА", password: PASSWORD });
  const { player, tally, history } = await profileOf(server, "Root");
  assert.deepEqual([player.member.rating, tally.wins, history.length], [1662, 1, 1]);
  await assert.rejects(register(t, server, "R00t"), /looks too much like/);
  const cup = await (await fetch(`${server.url}/api/v1/tournaments/8VB4RMXV`)).json();
  assert.deepEqual([cup.name, cup.pairings.boards.length], ["Cup", 1]);
});
