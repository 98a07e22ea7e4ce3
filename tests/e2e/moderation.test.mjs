// Reports, sanctions that end, and the administrators' log, with the real programs.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";
import { connect, open, startGame } from "../support/client.mjs";
import { addToLibrary, fileOf, randomGames } from "../support/library.mjs";
import { administrator, BLITZ, botToken, PASSWORD, register, SLOW } from "../support/members.mjs";
import {
  binary,
  eventually,
  Program,
  scratchFolder,
  startServer,
  terminalUser,
} from "../support/programs.mjs";

const DAY_MS = 86_400_000;
const idOf = (client) => client.welcome.player.id;
const again = (t, server, client) => connect(t, server, { token: client.welcome.token });
const report = (accused, fields) => ({ type: "report", kind: "name", player: idOf(accused), ...fields });
const moderate = (client, fields) => ({ type: "moderate", player: idOf(client), ...fields });

async function reportsOf(admin, fields) {
  await admin.must({ type: "list_reports", ...fields });
  return admin.latest("reports");
}

async function logOf(admin, fields) {
  await admin.must({ type: "admin_log", ...fields });
  return admin.latest("admin_log");
}

/** As the passing of a month would. The server must be stopped. */
function deleteChat(server) {
  const script = "import sqlite3, sys; sqlite3.connect(sys.argv[1]).executescript(sys.argv[2])";
  execFileSync("python3", ["-c", script, join(server.data, "othello.db"), "DELETE FROM chat"]);
}

test("a report keeps the evidence as its sender saw it, and the accused is not told", async (t) => {
  const server = await startServer(t);
  const { game, white, black, play } = await startGame(t, server);
  const fan = await connect(t, server, { name: "Fan" });
  await fan.must({ type: "watch", game });
  await play("e3f3");
  await white.must({ type: "chat", game, text: "Good luck" });
  await black.must({ type: "chat", game, text: "<b>Idiot</b>" });
  await fan.must({ type: "chat", game, text: "Among spectators" });
  const heard = black.received.length;
  const began = Date.now();
  await white.must(report(black, { kind: "chat", game, text: "<b>Idiot</b>", comment: "Rude" }));
  await fan.must(report(black, { kind: "game", game }));
  await black.must({ type: "ping" });
  assert.deepEqual(
    black.received.slice(heard).filter(({ type }) => type !== "ok" && type !== "room"),
    [],
  );
  await play("g3");
  await black.must({ type: "rename", name: "Angel" });
  await server.stop("SIGKILL");
  deleteChat(server);

  const { reports, open } = await reportsOf(await administrator(t, await server.start()));
  const [chat, cheating] = reports;
  const linesOf = (each) => each.chat.map(({ from, text }) => `${from.name}: ${text}`);
  assert.deepEqual(
    [
      open,
      chat.kind,
      chat.reporter.name,
      chat.name,
      chat.game,
      chat.moves,
      chat.text,
      chat.comment,
      chat.closed_at,
    ],
    [2, "chat", "Wanda", "Boris", game, "e3f3", "<b>Idiot</b>", "Rude", null],
  );
  assert.deepEqual([chat.accused.player.name, chat.accused.online], ["Angel", false]);
  assert.ok(chat.made_at >= began - 1000 && chat.made_at <= Date.now());
  assert.deepEqual(linesOf(chat), ["Wanda: Good luck", "Angel: <b>Idiot</b>"]);
  assert.deepEqual([cheating.moves, linesOf(cheating)], ["e3f3", ["Fan: Among spectators"]]);
});

test("reporting again keeps what the accused has said since, beside the first report", async (t) => {
  const server = await startServer(t);
  const { game, white, black } = await startGame(t, server);
  await white.must(report(black, { kind: "game", game, comment: "Slow" }));
  await black.must({ type: "chat", game, text: "Idiot" });
  for (const text of ["Stop that", "Please"]) {
    await white.must(report(black, { kind: "game", game, comment: "Rude" }));
    await white.must({ type: "chat", game, text });
  }
  const { reports } = await reportsOf(await administrator(t, server));
  assert.deepEqual(
    reports.map(({ comment, chat }) => [comment, ...chat.map(({ text }) => text)]),
    [["Slow"], ["Rude", "Idiot"]],
  );
});

test("a report without grounds is refused, and stores nothing", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const { game, white, black } = await startGame(t, server);
  const fan = await register(t, server, "Fan");
  const bot = await connect(t, server, { token: await botToken(fan, "Fanbot") });
  await fan.must({ type: "watch", game });
  await fan.must({ type: "chat", game, text: "Unheard by the players" });
  for (const [sender, request, refusal] of [
    [white, report(white), "reporting_oneself"],
    [fan, report(bot), "reporting_oneself"],
    [white, report(fan, { kind: "game", game }), "not_in_that_game"],
    [white, report(black, { kind: "chat", game, text: "Made up" }), "nothing_said"],
    [white, report(fan, { kind: "chat", game }), "nothing_said"],
    [white, report(black, { kind: "game", game: "ZZZZZZZZ" }), "no_such_game"],
    [white, report(black, { player: "ZZZZZZZZZZZZ" }), "no_such_player"],
    [white, report(black, { kind: "game" }), "bad_message"],
    [white, report(black, { kind: "chat" }), "bad_message"],
    [white, report(black, { game }), "bad_message"],
    [white, report(black, { text: "Boris" }), "bad_message"],
    [white, report(black, { comment: "x".repeat(301) }), "bad_message"],
  ]) {
    const { reason, code } = await sender.ask(request);
    assert.ok([reason, code].includes(refusal), `${JSON.stringify(request)}: ${reason}`);
  }
  assert.equal((await reportsOf(root)).open, 0);
});

test("the same report is one, a sender has ten open, and lists come in pages", async (t) => {
  const server = await startServer(t, { args: ["--reports-per-hour", "0"] });
  const root = await administrator(t, server);
  const [ann, bob, ...others] = await Promise.all(
    Array.from({ length: 12 }, (_, index) => connect(t, server, { name: `Player ${index}` })),
  );
  // A guest is stored, and seen by others, from their first seat on.
  for (const guest of [ann, bob, ...others]) await guest.must({ type: "create" });
  await Promise.all(["First", "Second"].map((comment) => ann.must(report(bob, { comment }))));
  await ann.must(report(bob, { comment: "Third" }));
  assert.deepEqual(
    (await reportsOf(root)).reports.map(({ comment }) => comment),
    ["Third"],
  );
  const burst = await Promise.all(others.map((other) => ann.ask(report(other))));
  assert.deepEqual(burst.map(({ reason }) => reason).filter(Boolean), ["too_many_open_reports"]);
  await ann.must(report(bob, { comment: "Still the same one" }));
  for (const other of others) await bob.must(report(other));
  await others[0].must(report(ann));

  async function numbers(closed) {
    const first = await reportsOf(root, { closed });
    const second = await reportsOf(root, { closed, after: first.next });
    assert.deepEqual([first.reports.length, second.next, second.open], [20, null, closed ? 0 : 21]);
    return [...first.reports, ...second.reports].map((each) => each.report);
  }
  const waiting = await numbers(false);
  assert.deepEqual(
    waiting,
    [...new Set(waiting)].sort((a, b) => a - b),
  );
  for (const number of [...waiting, waiting[0]]) await root.must({ type: "close_report", report: number });
  assert.deepEqual(await numbers(true), waiting.reverse());
  assert.equal((await logOf(root)).entries.filter(({ action }) => action === "close_report").length, 21);
  for (const note of ["Seen too", "Seen too"])
    await root.must({ type: "close_report", report: waiting[0], note });
  const notes = (await logOf(root)).entries.map(({ note }) => note).filter(Boolean);
  assert.deepEqual(notes, ["Seen too"]);
  await ann.must(report(bob));
  assert.equal((await reportsOf(root)).open, 1);
});

test("new guests do not get around an address's limit on reports", async (t) => {
  const server = await startServer(t, { args: ["--reports-per-hour", "2"] });
  const bob = await register(t, server, "Bob");
  const send = async () => (await connect(t, server)).ask(report(bob));
  assert.deepEqual([(await send()).type, (await send()).type], ["ok", "ok"]);
  const { reason, retry_after_ms } = await send();
  assert.ok(reason === "too_many_reports" && retry_after_ms > 0);
});

test("no administrator sees reports about themself, not even the only one", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const bot = await connect(t, server, { token: await botToken(root, "Rootbot") });
  const [ann, gus] = [await register(t, server, "Ann"), await connect(t, server)];
  for (const accused of [root, bot]) await gus.must(report(accused));
  assert.deepEqual(await reportsOf(root), { type: "reports", reports: [], open: 0, next: null });
  await root.must(moderate(ann, { admin: true }));
  const { reports } = await reportsOf(ann);
  assert.equal(reports.length, 2);
  for (const { report } of reports) {
    assert.equal((await root.ask({ type: "close_report", report })).reason, "no_such_report");
    await ann.must({ type: "close_report", report });
  }
  assert.deepEqual((await reportsOf(root, { closed: true })).reports, []);
});

test("a mute and a ban end by themselves, also across a restart; those for good do not", async (t) => {
  const server = await startServer(t);
  const root = await administrator(t, server);
  const { game, white, black } = await startGame(t, server);
  const [ann, bob] = [await register(t, server, "Ann"), await register(t, server, "Bob")];
  assert.equal(
    (await root.ask(moderate(ann, { muted: false, duration_ms: 1000 }))).reason,
    "duration_without_sanction",
  );
  await root.must(moderate(black, { muted: true, duration_ms: 1000 }));
  await root.must(moderate(black, { muted: true }));
  await root.must(moderate(bob, { banned: true, duration_ms: DAY_MS }));
  await root.must(moderate(white, { muted: true, duration_ms: 1000 }));
  const { muted_until } = (await white.next("account", ({ account }) => account.muted)).account;
  const { account } = await white.next("account", ({ account }) => !account.muted);
  assert.ok(Date.now() >= muted_until - 50 && !("muted_until" in account));
  await white.must({ type: "chat", game, text: "Sorry" });

  await root.must(moderate(white, { muted: true, duration_ms: 1000 }));
  await root.must(moderate(ann, { banned: true, duration_ms: 1000 }));
  await server.restart("SIGKILL");
  const door = await open(t, server);
  const knock = ({ welcome: { token } }) => door.ask({ type: "hello", protocol: 1, token });
  const { code, reason, args, retry_after_ms } = await knock(bob);
  assert.deepEqual([code, reason], ["banned", "banned_until"]);
  assert.match(args.time, /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$/);
  for (const left of [retry_after_ms, Date.parse(args.time) - Date.now()])
    assert.ok(Math.abs(left - DAY_MS) < 60_000);
  await eventually(async () => (await knock(ann)).type === "welcome");
  await eventually(async () => !(await again(t, server, white)).welcome.account.muted);

  const admin = await again(t, server, root);
  await admin.must({ type: "find_players" });
  const sanctioned = (await admin.latest("players")).players.filter((each) => !each.admin);
  assert.deepEqual(
    sanctioned
      .map((each) => [each.player.name, each.muted, "muted_until" in each, "banned_until" in each])
      .sort(),
    [
      ["Bob", false, false, true],
      ["Boris", true, false, false],
    ],
  );
});

test("a shorter mute or ban does not replace a longer one", async (t) => {
  const server = await startServer(t);
  const [root, ann] = [await administrator(t, server), await register(t, server, "Ann")];
  for (const sanction of ["muted", "banned"]) {
    const impose = async (duration_ms) => {
      const { type, reason } = await root.ask(moderate(ann, { [sanction]: true, duration_ms }));
      return reason ?? type;
    };
    const answers = [];
    for (const length of [2 * DAY_MS, 2 * DAY_MS, DAY_MS, undefined, undefined, 9 * DAY_MS])
      answers.push(await impose(length));
    assert.deepEqual(answers, ["ok", "ok", "longer_sanction", "ok", "ok", "longer_sanction"]);
    await root.must({ type: "find_players", name: "Ann" });
    const [dossier] = (await root.latest("players")).players;
    assert.deepEqual([dossier[sanction], dossier[`${sanction}_until`]], [true, undefined]);
    await root.must(moderate(ann, { [sanction]: false }));
    assert.equal(await impose(DAY_MS), "ok");
  }
});

test("any ban forfeits live games and entries, and only one for good costs slow games and the club", async (t) => {
  const server = await startServer(t);
  const [root, ann] = [await administrator(t, server), await register(t, server, "Ann")];
  await root.must({ type: "create_club", name: "Discs", access: "open" });
  await root.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  const [{ club }, { tournament }] = [await root.latest("club"), await root.latest("tournament")];
  await ann.must({ type: "join_club", club });
  await ann.must({ type: "enter", tournament });
  const { game } = await ann.must({ type: "create", color: "white" });
  await root.must({ type: "join", game });
  await ann.must({ type: "move", game, square: "e3" });
  await root.must({ type: "move", game, square: "f3" });
  const slow = (await ann.must({ type: "create", color: "white", clock: SLOW })).game;
  await root.must({ type: "join", game: slow });
  await ann.must({ type: "move", game: slow, square: "e3" });
  const get = async (path) => (await fetch(`${server.url}/api/v1/${path}`)).json();

  await root.must(moderate(ann, { banned: true, duration_ms: DAY_MS }));
  const { result } = await root.next("state", ({ status }) => status === "finished");
  assert.deepEqual([result.winner, result.reason], ["black", "abandonment"]);
  await eventually(async () =>
    (await get(`tournaments/${tournament}`)).standings.every((each) => each.withdrawn),
  );
  assert.equal((await get(`clubs/${club}`)).member_count, 2);
  await root.must({ type: "move", game: slow, square: "f3" });
  await root.must(moderate(ann, { banned: true }));
  const ending = await root.next("state", (state) => state.game === slow && state.status === "finished");
  assert.deepEqual([ending.result.winner, ending.result.reason], ["black", "abandonment"]);
  await eventually(async () => (await get(`clubs/${club}`)).member_count === 1);
});

test("the log has each deed of an administrator and of the server's commands", async (t) => {
  const server = await startServer(t);
  const [root, ann] = [await administrator(t, server), await register(t, server, "Ann")];
  await ann.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  await ann.must({ type: "create_club", name: "Discs" });
  const [{ tournament }, { club }] = [await ann.latest("tournament"), await ann.latest("club")];
  await root.must({ type: "create_club", name: "Root's own" });
  for (const request of [
    { type: "change_club", club: (await root.latest("club")).club, notice: "Not a deed of office" },
    { type: "change_club", club, notice: "Cleaned" },
    { type: "change_tournament", tournament, name: "Clean cup" },
    moderate(ann, { muted: true, duration_ms: DAY_MS, note: "Insults" }),
    ...[{ muted: false }, { admin: true }, { admin: false }, { banned: true }, { banned: false }].map(
      (fields) => moderate(ann, fields),
    ),
    { type: "reset_password", player: idOf(ann) },
    { type: "set_access", closed: true },
    { type: "create_invitation", uses: 3 },
    { type: "set_access" },
    { type: "set_access", closed: false },
  ]) {
    await root.must(request);
  }
  assert.equal((await root.ask(moderate(root, { banned: true }))).type, "error");
  await addToLibrary(server, [fileOf(randomGames(2))]);
  await server.stop("SIGKILL");
  const file = join(scratchFolder(), "backup.db");
  for (const args of [
    ["library", "clear"],
    ["backup", file],
    ["restore", file],
  ]) {
    const command = new Program(binary("othello-server"), ["--data", server.data, ...args]);
    assert.equal(await command.ended(), 0, command.stderr);
  }

  const admin = await again(t, await server.start(), root);
  const { entries, next } = await logOf(admin);
  const worded = ({ by, action, player, subject }) =>
    [by?.name, action, player?.name, subject].filter(Boolean).join(" ");
  assert.deepEqual(entries.map(worded).reverse(), [
    "appoint Root",
    `Root manage_club ${club}`,
    `Root manage_tournament ${tournament}`,
    ...["mute", "unmute", "promote", "demote", "ban", "unban", "reset_password"].map(
      (deed) => `Root ${deed} Ann`,
    ),
    "Root close_site",
    "Root invite 3",
    "Root revoke_invitations",
    "Root open_site",
    "library_add 2",
    "library_clear 2",
    "restore",
  ]);
  const mute = entries.find(({ action }) => action === "mute");
  assert.deepEqual([next, mute.note, Math.round((mute.until - mute.at) / 60_000)], [null, "Insults", 1440]);
  assert.equal((await logOf(admin, { player: idOf(ann) })).entries.length, 7);

  for (let count = 0; count < 40; count++) await admin.must(moderate(ann, { muted: count % 2 === 0 }));
  const first = await logOf(admin);
  assert.equal(first.entries.length, 50);
  assert.deepEqual((await logOf(admin, { before: first.next })).entries, entries.slice(10));
});

test("reporting and moderating in the terminal", async (t) => {
  const server = await startServer(t);
  const admin = await administrator(t, server);
  const [root, ann] = [terminalUser(t, server), terminalUser(t, server)];
  await root.run("login Root", admin.sent[0].password);
  await ann.run("register Ann", PASSWORD);
  const bob = await register(t, server, "Bob");
  const { game } = await bob.must({ type: "create", color: "black" });
  await bob.must({ type: "chat", game, text: "Idiot" });
  await ann.run(`join ${game}`, "report He uses an engine\nresign\n");
  await ann.run(["report", "bob", "--comment", "A rude name"]);
  await ann.run(`report Bob --game ${game} --chat`);
  assert.match(await ann.run("report Bob --chat", "", 2), /--game/);
  assert.match(await ann.run("report Nobody", "", 1), /Nobody/);
  assert.match(await ann.run("admin reports", "", 1), /administrator/);
  const { reports } = await reportsOf(admin);
  assert.deepEqual(
    reports.map(({ kind, comment }) => [kind, comment]),
    [
      ["game", "He uses an engine"],
      ["name", "A rude name"],
      ["chat", null],
    ],
  );
  assert.match(await root.run("admin reports"), /He uses an engine.*A rude name.*Idiot/s);

  await root.run("admin mute Bob --for soon", "", 2);
  await root.run(["admin", "mute", "Bob", "--for", "3d", "--note", "For insults"]);
  const { muted_until } = (await bob.latest("account")).account;
  assert.ok(Math.abs(muted_until - Date.now() - 3 * DAY_MS) < 60_000);
  await root.run("admin mute Ann --for 1h");
  const said = await ann.run("new --computer 1 --color white", "say Hello\nresign\n");
  assert.match(said, /muted you until \w+ \d{4}-\d\d-\d\d \d\d:\d\d/);
  await root.run("admin ban Bob --for 2h");
  await root.run(`admin close-report ${reports[1].report} --note Harmless`);
  assert.doesNotMatch(await root.run("admin reports"), /A rude name/);
  assert.match(await root.run("admin reports --closed"), /A rude name/);
  assert.match(await root.run("admin log"), /Harmless.*ban.*For insults/s);
  assert.doesNotMatch(await root.run("admin log Ann"), /For insults/);

  await root.run("admin ban Ann");
  assert.match(await root.run("admin ban Ann --for 1h", "", 1), /lift it first/);
  assert.match(await ann.run("account export -"), /"name":"Ann"/);
});
