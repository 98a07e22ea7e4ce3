// Every request of the schema and every route, from every role.
import assert from "node:assert/strict";
import test from "node:test";
import { REQUEST_TYPES } from "../bench/floods.mjs";
import { connect, open, schema } from "../support/client.mjs";
import { ENDGAME } from "../support/endgame.mjs";
import { administrator, BLITZ, botToken, PASSWORD, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { Raw } from "../support/raw.mjs";

const [game, tournament, club, nobody] = ["ZZZZZZZZ", "ZZZZZZZZ", "ZZZZZZZZ", "ZZZZZZZZZZZZ"];
const ROLES = ["guest", "muted guest", "bot", "member", "muted member", "admin"];
const but = (...roles) => ROLES.filter((role) => !roles.includes(role));
const MEMBERS = but("guest", "muted guest");
const PEOPLE = but("guest", "muted guest", "bot");

/** Each request with who may send it. Few of them change anything, since their targets do not exist. */
const REQUESTS = [
  ...["ping", "list_games", "watch_lobby", "leave_lobby", "create", "leaderboard", "cancel_seek"].map(
    (type) => [ROLES, { type }],
  ),
  ...["join", "watch", "leave", "resign", "abort", "claim", "review"].map((type) => [ROLES, { type, game }]),
  ...["offer", "accept", "decline"].map((type) => [ROLES, { type, game, kind: "draw" }]),
  ...["accept_challenge", "decline_challenge"].map((type) => [ROLES, { type, challenge: "ZZZZZZZZZZ" }]),
  ...["watch_tournament", "leave_tournament", "enter", "withdraw"].map((type) => [
    ROLES,
    { type, tournament },
  ]),
  [ROLES, { type: "list_tournaments" }],
  [ROLES, { type: "list_challenges" }],
  [ROLES, { type: "cancel_review" }],
  [ROLES, { type: "cancel_evaluation" }],
  [ROLES, { type: "round", tournament, round: 1 }],
  // Whether they direct it is the tournament's own check.
  [ROLES, { type: "direct_tournament", tournament, action: "start" }],
  [ROLES, { type: "restart_board", tournament, round: 1, board: 1 }],
  [ROLES, { type: "set_result", tournament, round: 1, board: 1, score: { black: 0, white: 0 } }],
  [but("muted guest", "muted member"), { type: "add_entrants", tournament, entrants: [{ name: "Cy" }] }],
  ...["staff", "tournament_log", "rating_file", "edit_entrant"].map((type) => [ROLES, { type, tournament }]),
  [ROLES, { type: "draft", tournament, action: "publish" }],
  [ROLES, { type: "tournament_key", tournament, key: nobody }],
  [ROLES, { type: "find_entrants", tournament, text: "a" }],
  [ROLES, { type: "set_moves", tournament, round: 1, board: 1, moves: "f5" }],
  [ROLES, { type: "report_result", tournament, round: 1, board: 1, score: { black: 32, white: 32 } }],
  [but("muted guest", "muted member"), { type: "edit_entrant", tournament, club: "Ours" }],
  [but("muted guest", "muted member"), { type: "change_tournament", tournament, name: "Ours" }],
  [but("muted guest", "muted member"), { type: "set_staff", tournament, name: "Cy" }],
  [["bot", "member", "admin"], { type: "create_tournament", name: "Cup", clock: BLITZ }],
  [ROLES, { type: "standings", tournament }],
  [ROLES, { type: "scorecard", tournament, player: nobody }],
  [MEMBERS, { type: "bot_losses", bot: nobody }],
  [ROLES, { type: "list_clubs" }],
  [ROLES, { type: "club", club }],
  [ROLES, { type: "season", club, season: 1 }],
  ...["join_club", "leave_club", "delete_club", "change_club"].map((type) => [PEOPLE, { type, club }]),
  ...["set_season", "delete_season"].map((type) => [PEOPLE, { type, club, season: 1 }]),
  [PEOPLE, { type: "set_club_role", club, player: nobody, role: "none" }],
  [PEOPLE, { type: "end_series", club, series: tournament }],
  [["member", "admin"], { type: "create_club", name: "Ours", access: "link" }],
  [["member", "admin"], { type: "change_club", club, notice: "Ours" }],
  [["member", "admin"], { type: "set_season", club, name: "Ours" }],
  [ROLES, { type: "move", game, square: "e3" }],
  [ROLES, { type: "evaluate", position: ENDGAME.position }],
  ...["explore", "search_library", "puzzle", "statistics"].map((type) => [ROLES, { type }]),
  [PEOPLE, { type: "finish_puzzle", puzzle: "999999", moves: "" }],
  [ROLES, { type: "profile", name: "Root" }],
  [ROLES, { type: "hide_chat", player: nobody }],
  [ROLES, { type: "seek", clock: BLITZ }],
  [ROLES, { type: "challenge", player: nobody }],
  [MEMBERS, { type: "create", clock: BLITZ, rated: true }],
  [MEMBERS, { type: "seek", clock: BLITZ, rated: true }],
  [MEMBERS, { type: "challenge", player: nobody, clock: BLITZ, rated: true }],
  [but("muted guest", "muted member"), { type: "chat", game, text: "hi" }],
  [but("bot"), { type: "transfer" }],
  [but("bot"), { type: "subscribe_push", endpoint: "https://127.0.0.1/", p256dh: "", auth: "" }],
  [but("bot"), { type: "unsubscribe_push", endpoint: "https://127.0.0.1/" }],
  [ROLES, { type: "focus", visible: true }],
  [ROLES, { type: "focus_game", game, visible: true }],
  [ROLES, { type: "conditional_moves", game, lines: [] }],
  [PEOPLE, { type: "vacation" }],
  [["guest"], { type: "rename", name: "Gus" }],
  [PEOPLE, { type: "change_password", password: "wrong", new_password: PASSWORD }],
  [PEOPLE, { type: "delete_account", password: "wrong" }],
  [PEOPLE, { type: "adopt_guest", token: "wrong" }],
  [PEOPLE, { type: "list_bots" }],
  [PEOPLE, { type: "renew_bot_token", bot: nobody }],
  [PEOPLE, { type: "delete_bot", bot: nobody }],
  [["member", "admin"], { type: "create_bot", name: "Root" }],
  [["admin"], { type: "find_players" }],
  [["admin"], { type: "moderate", player: nobody, banned: true }],
  [["admin"], { type: "reset_password", player: nobody }],
  [["admin"], { type: "set_access", closed: false }],
  [["admin"], { type: "create_invitation" }],
  [but("bot"), { type: "report", kind: "name", player: nobody }],
  [["admin"], { type: "list_reports" }],
  [["admin"], { type: "close_report", report: 999 }],
  [["admin"], { type: "admin_log" }],
  [PEOPLE, { type: "list_logins" }],
  [PEOPLE, { type: "new_recovery_codes", password: "wrong" }],
  [PEOPLE, { type: "log_out" }],
];

/** The one answer that shows that a request got past its permission and was looked into; any other's is `ok`. */
const ANSWERS = {
  joined: "create",
  no_such_game:
    "join watch leave resign abort claim review offer accept decline move chat focus_game conditional_moves",
  no_such_tournament: `watch_tournament leave_tournament enter withdraw round direct_tournament restart_board
    set_result add_entrants staff tournament_log rating_file edit_entrant draft tournament_key find_entrants set_moves
    report_result change_tournament set_staff standings scorecard`,
  no_such_player: "challenge renew_bot_token delete_bot moderate reset_password bot_losses report",
  not_allowed: "accept_challenge decline_challenge create_invitation subscribe_push",
  not_found:
    "finish_puzzle club season join_club leave_club delete_club change_club set_season delete_season set_club_role end_series close_report",
  bad_login: "change_password delete_account new_recovery_codes",
  bad_token: "adopt_guest",
  name_taken: "create_bot",
};
const answerTo = ({ type }) =>
  Object.keys(ANSWERS).find((code) => ANSWERS[code].split(/\s+/).includes(type)) ?? "ok";

async function cast(t, server) {
  const admin = await administrator(t, server);
  const member = await register(t, server, "Ann");
  const clients = {
    admin,
    member,
    guest: await connect(t, server),
    bot: await connect(t, server, { token: await botToken(member, "Annbot") }),
    "muted guest": await connect(t, server),
    "muted member": await register(t, server, "Rude"),
    banned: await register(t, server, "Cheat"),
  };
  for (const [role, { welcome }] of Object.entries(clients)) {
    const [, sanction] = role.match(/(muted|banned)/) ?? [];
    if (sanction) await admin.must({ type: "moderate", player: welcome.player.id, [sanction]: true });
  }
  return clients;
}

test("each request is taken from the roles that may send it, and from no other", async (t) => {
  const types = schema.$defs.ClientMessage.oneOf.map(
    ({ $ref }) => schema.$defs[$ref.split("/").at(-1)].properties.type.const,
  );
  assert.deepEqual(new Set(["hello", ...REQUESTS.map(([, { type }]) => type)]), new Set(types));
  assert.deepEqual(new Set(REQUEST_TYPES), new Set(types), "each request needs a flood in the benchmark");

  const server = await startServer(t, { args: ["--wrong-codes-per-minute", "100"] });
  const clients = await cast(t, server);
  assert.equal(await clients.banned.closed(), 1008);
  const stranger = await open(t, server);
  const banned = await open(t, server);
  assert.equal(
    (await banned.ask({ type: "hello", protocol: 1, token: clients.banned.welcome.token })).code,
    "banned",
  );
  for (const [, request] of REQUESTS) {
    for (const outsider of [stranger, banned])
      assert.equal((await outsider.ask(request)).code, "hello_required", request.type);
  }
  for (const [allowed, request] of REQUESTS) {
    for (const role of ROLES) {
      const { type, code = type } = await clients[role].ask(request);
      const expected = allowed.includes(role) ? [answerTo(request)] : ["forbidden", "members_only"];
      assert.ok(expected.includes(code), `${JSON.stringify(request)} from a ${role}: ${code}`);
    }
  }
});

test("a closed server answers its API to members alone, also after a restart", async (t) => {
  const server = await startServer(t);
  const clients = await cast(t, server);
  const { game: code } = await clients.member.must({ type: "create" });
  await clients.member.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  await clients.member.must({ type: "create_club", name: "Ours" });
  const event = `tournaments/${(await clients.member.latest("tournament")).tournament}`;
  const saving = { method: "POST", body: "f5", headers: { "Othello-Token": clients.member.welcome.token } };
  const { study } = await (await fetch(`${server.url}/api/v1/studies?name=A&shared=true`, saving)).json();
  const routes = [
    event,
    `${event}.csv`,
    `${event}.pgn`,
    `${event}.elo`,
    "import/roster",
    `games/${code}`,
    `games/${code}/history`,
    `games/${code}.ggf`,
    `games/${code}.svg`,
    `games/${code}.png`,
    "leaderboard",
    "lobby",
    "tournaments",
    "tournaments/BOTSBOTS",
    "clubs",
    `clubs/${(await clients.member.latest("club")).club}`,
    "members/Ann",
    "explorer",
    "library",
    "openings",
    `studies/${study}`,
    "import",
    "me/games.txt",
    "me/data.json",
  ];
  async function statuses(role) {
    const headers = clients[role] ? { Authorization: `Bearer ${clients[role].welcome.token}` } : {};
    const found = [];
    for (const route of routes) {
      const response = await fetch(`${server.url}/api/v1/${route}`, {
        headers,
        ...(route.startsWith("import") && { method: "POST", body: "f5d6" }),
      });
      const body = await response.text();
      if (route === "import" && response.ok) assert.match(body, /"moves":"f5d6"/);
      found.push(response.status);
    }
    return found;
  }
  const all = (status) => routes.map(() => status);
  for (const role of ROLES) assert.deepEqual(await statuses(role), all(200), role);
  assert.deepEqual(await statuses("stranger"), [...all(200).slice(2), 401, 401]);
  // These take a token if there is one.
  assert.deepEqual(
    await statuses("banned"),
    routes.map((route) =>
      /^(me\/games|explorer|library|studies|tournaments|clubs)/.test(route) ? 403 : 200,
    ),
  );

  await clients.admin.must({ type: "set_access", closed: true });
  assert.equal(await clients.guest.closed(), 1008);
  await server.restart("SIGKILL");
  for (const role of ROLES)
    assert.deepEqual(await statuses(role), all(MEMBERS.includes(role) ? 200 : 403), role);
  assert.deepEqual(await statuses("banned"), [...all(403).slice(1), 200]);
  assert.deepEqual(await statuses("stranger"), all(401));
  for (const path of ["/login", "/register", "/readyz", "/api/v1/site", "/robots.txt", "/preview.png"])
    assert.equal((await fetch(server.url + path)).status, 200);
});

test("a closed server asks for a large import's token before it takes the file", async (t) => {
  const server = await startServer(t);
  const { admin, member, guest } = await cast(t, server);
  await admin.must({ type: "set_access", closed: true });
  const file = "f5d6\n".padEnd(100_000, "\n");
  const offer = (token) =>
    Raw.open(
      t,
      server,
      `POST /api/v1/import HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\nContent-Length: ${file.length}\r\n` +
        `${token ? `Authorization: Bearer ${token}\r\n` : ""}\r\n`,
    );

  assert.equal(await (await offer()).status(), 401);
  assert.equal(await (await offer("m1.wrong")).status(), 401);
  assert.equal(await (await offer(guest.welcome.token)).status(), 403);
  const upload = await offer(member.welcome.token);
  assert.equal(await upload.status(), 100);
  upload.socket.write(file);
  await upload.waitFor(/HTTP\/1.1 200.*"moves":"f5d6"/s);
});
