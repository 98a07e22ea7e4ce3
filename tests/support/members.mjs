import assert from "node:assert/strict";
import { connect } from "./client.mjs";
import { binary, Program } from "./programs.mjs";

export const PASSWORD = "correct horse";
export const BLITZ = { initial_ms: 300_000, increment_ms: 3000 };

export const SLOW = { initial_ms: 259_200_000, per_move: true };

export const register = (t, server, name, more) =>
  connect(t, server, { name, password: PASSWORD, register: true, ...more });

/** Runs the server's command, and resolves with the password that it prints. */
export async function appoint(server, name) {
  const command = new Program(binary("othello-server"), ["--data", server.data, "admin", name], {
    env: server.env,
  });
  assert.equal(await command.ended(), 0, command.stderr);
  return command.stdout.trim().split("\n").at(-1);
}

export const administrator = async (t, server, name = "Root") =>
  connect(t, server, { name, password: await appoint(server, name) });

export async function botToken(owner, name) {
  await owner.must({ type: "create_bot", name });
  return (await owner.latest("bot_token")).token;
}

/** Resolves with the code of a rated game that has just started. */
export async function ratedGame(white, black) {
  const { game } = await white.must({ type: "create", color: "white", clock: BLITZ, rated: true });
  await black.must({ type: "join", game });
  return game;
}

export async function profileOf(server, name) {
  return (await fetch(`${server.url}/api/v1/members/${encodeURIComponent(name)}`)).json();
}

/** The download of all that is stored about that client's player. */
export async function dataOf(server, { welcome }) {
  const response = await fetch(`${server.url}/api/v1/me/data.json`, {
    headers: { "Othello-Token": welcome.token },
  });
  assert.equal(response.status, 200);
  assert.match(response.headers.get("content-disposition"), /^attachment/);
  return response.json();
}

async function tourAtRealBoards(director, player) {
  const settings = { over_the_board: true, drafts: true, rounds: 1 };
  await director.must({ type: "create_tournament", name: "Open", ...settings });
  const { tournament } = await director.latest("tournament");
  const ask = (type, fields) => director.must({ type, tournament, ...fields });
  await player.must({ type: "enter", tournament });
  await ask("add_entrants", { entrants: [{ name: "Cy", wof_id: 59_001, country: "FRA" }] });
  await ask("change_tournament", { finals: 2 });
  await ask("edit_entrant", { player: player.welcome.player.id, family_name: "Lee" });
  await ask("set_staff", { name: "Sam" });
  await ask("direct_tournament", { action: "start" });
  await ask("staff");
  await ask("tournament_key", { key: (await director.latest("staff")).scorers[0].key });
  await ask("draft", { action: "publish" });
  await ask("set_moves", { round: 1, board: 1, moves: "f5", seen: "" });
  await player.must({
    type: "report_result",
    tournament,
    round: 1,
    board: 1,
    score: { black: 40, white: 24 },
  });
  await ask("find_entrants", { text: "cy" });
  await ask("tournament_log");
  await ask("rating_file");
}

async function tourOfAClub(owner, member, bot) {
  await owner.must({ type: "create_club", name: "Discs", time_zone: "Asia/Tokyo" });
  const { club } = await owner.latest("club");
  const ask = (type, fields) => owner.must({ type, club, ...fields });
  const player = member.welcome.player.id;
  await member.must({ type: "join_club", club });
  await ask("set_club_role", { player, role: "member" });
  await ask("change_club", { notice: "Thursdays.\nBring a board." });
  await ask("set_season", { name: "Spring" });
  const weekly = { starts_at: Date.now() + 3_600_000, weekly: true, season: 1 };
  await ask("create_tournament", {
    name: "Blitz",
    clock: BLITZ,
    system: "arena",
    duration_ms: 60_000,
    ...weekly,
  });
  const { tournament } = await owner.latest("tournament");
  await member.must({ type: "enter", tournament });
  await member.must({ type: "standings", tournament });
  await member.must({ type: "scorecard", tournament, player });
  await member.must({ type: "bot_losses", bot });
  await member.must({ type: "list_clubs" });
  await ask("club");
  await ask("season", { season: 1 });
  await ask("delete_season", { season: 1 });
  await ask("end_series", { series: tournament });
  await owner.must({ type: "direct_tournament", tournament, action: "finish" });
  await member.must({ type: "leave_club", club });
  await ask("delete_club");
}

async function tourOfAReport(admin, accused) {
  await admin.must({ type: "report", kind: "name", player: accused.welcome.player.id, comment: "Rude" });
  await admin.must({ type: "list_reports" });
  const [{ report }] = (await admin.latest("reports")).reports;
  await admin.must({ type: "close_report", report, note: "It is not" });
  await admin.must({ type: "admin_log" });
}

/** Sends each request about accounts, ratings, pairing, tournaments and study, and resolves with the clients that did. */
export async function tourAsMembers(t, server) {
  const root = await administrator(t, server);
  const ann = await register(t, server, "Ann");
  const player = ann.welcome.player.id;
  await botToken(ann, "Annbot");
  const bot = (await ann.latest("bot_token")).bot.id;
  const challenge = async () => {
    await root.must({ type: "challenge", name: "Ann", clock: BLITZ, rated: true });
    return (await ann.latest("challenge")).challenge;
  };
  await ann.must({ type: "decline_challenge", challenge: await challenge() });
  await ann.must({ type: "accept_challenge", challenge: await challenge() });
  await root.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  const { tournament } = await root.latest("tournament");
  await ann.must({ type: "enter", tournament });
  await root.must({ type: "add_entrants", tournament, entrants: [{ name: "Cy", rating: 1200 }] });
  await root.must({ type: "direct_tournament", tournament, action: "start" });
  await ann.must({ type: "watch_tournament", tournament });
  await tourAtRealBoards(root, ann);
  await tourOfAClub(root, ann, bot);
  await tourOfAReport(root, ann);
  await ann.must({ type: "puzzle", kind: "daily" });
  for (const [client, request] of [
    [ann, { type: "round", tournament, round: 1 }],
    [ann, { type: "list_tournaments" }],
    [root, { type: "restart_board", tournament, round: 1, board: 1 }],
    [root, { type: "set_result", tournament, round: 1, board: 1, score: { black: 33, white: 31 } }],
    [ann, { type: "withdraw", tournament }],
    [ann, { type: "leave_tournament", tournament }],
    [ann, { type: "resign", game: (await ann.latest("game_started")).game }],
    [ann, { type: "profile", name: "Root" }],
    [ann, { type: "leaderboard" }],
    [ann, { type: "finish_puzzle", puzzle: (await ann.latest("puzzle")).puzzle, moves: "" }],
    [ann, { type: "puzzle", kind: "failed" }],
    [ann, { type: "explore", moves: "f5d6", source: "site" }],
    [ann, { type: "search_library", source: "own" }],
    [ann, { type: "statistics" }],
    [ann, { type: "transfer" }],
    [ann, { type: "transfer", cancel: true }],
    [ann, { type: "adopt_guest", token: (await connect(t, server)).welcome.token }],
    [ann, { type: "seek", clock: BLITZ }],
    [ann, { type: "cancel_seek" }],
    [ann, { type: "vacation", days: 2 }],
    [ann, { type: "list_bots" }],
    [ann, { type: "renew_bot_token", bot }],
    [ann, { type: "delete_bot", bot }],
    [ann, { type: "change_password", password: PASSWORD, new_password: "battery staple" }],
    [ann, { type: "new_recovery_codes", password: "battery staple" }],
    [ann, { type: "list_logins" }],
    [root, { type: "hide_chat", player }],
    [root, { type: "find_players", name: "a" }],
    [root, { type: "moderate", player, muted: true }],
    [root, { type: "reset_password", player }],
    [root, { type: "set_access", closed: true }],
    [root, { type: "create_invitation" }],
    [root, { type: "set_access", closed: false }],
  ]) {
    await client.must(request);
  }
  const { password } = await root.latest("new_password");
  const back = await connect(t, server, { name: "Ann", password });
  await back.must({ type: "delete_account", password });
  await root.must({ type: "log_out" });
  return [root, ann, back];
}
