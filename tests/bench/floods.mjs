// What one client can do to a server within the default limits. `node floods.mjs NAME SITE` runs one against the
// benchmark's own server on loopback, and prints what came of it. Each is bounded in count and time.
import { once } from "node:events";
import { createConnection } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { playerList } from "../support/federation.mjs";
import { newKeys } from "../support/push-service.mjs";
import { replay } from "../support/referee.mjs";
import { Line, times } from "./line.mjs";

export const PASSWORD = "correct horse";
export const CLOCK = { initial_ms: 600_000, increment_ms: 3000 };
export const SLOW = { initial_ms: 86_400_000, per_move: true };
/** Just under what a player's rate allows at once. */
const BURST = 990;
const PATIENCE_MS = 3000;

export const namesFor = (count, start = 0) =>
  Array.from({ length: count }, (_, index) => ({ name: `Entrant number ${start + index}` }));

function randomGame(plies) {
  let moves = "";
  for (
    let { legal } = replay("white", "");
    legal.length > 0 && moves.length < 2 * plies;
    { legal } = replay("white", moves)
  )
    moves += legal[Math.floor(Math.random() * legal.length)];
  return moves;
}

/** Sends all at once, and counts the answers by their reasons. */
async function tally(asked, patience = PATIENCE_MS) {
  const counts = { unanswered: asked.length };
  const count = ({ type, reason, code }) => {
    const outcome = type === "error" ? (reason ?? code) : "taken";
    counts[outcome] = (counts[outcome] ?? 0) + 1;
    counts.unanswered--;
  };
  await Promise.race([Promise.all(asked.map((reply) => reply.then(count))), sleep(patience)]);
  return Object.entries(counts)
    .filter(([, number]) => number > 0)
    .map(([outcome, number]) => `${number} ${outcome}`)
    .join(", ");
}

const burst = (lines, request, count = BURST) =>
  lines.flatMap((line) => Array.from({ length: count }, (_, index) => line.ask(request(index))));
const guests = (site, count) => times(count, () => Line.connect(site.port));
const lineOf = (site, token) => Line.connect(site.port, { token });

async function send(site, bytes) {
  const socket = createConnection(site.port, "127.0.0.1").on("error", () => {});
  await once(socket, "connect");
  socket.write(bytes);
  return socket;
}

const head = (method, path, more = "") => `${method} ${path} HTTP/1.1\r\nHost: localhost\r\n${more}\r\n`;
const upload = (path, body) => head("POST", path, `Content-Length: ${body.length}\r\n`) + body;

function pushKeys() {
  const { p256dh, auth } = newKeys();
  return { p256dh, auth };
}

async function importStatus(site) {
  const body = "f5d6\n".padEnd(100_000, "\n");
  return (await fetch(`http://127.0.0.1:${site.port}/api/v1/import`, { method: "POST", body })).status;
}

/** Each of these once harmed other players. */
const KNOWN = {
  async "tournament lists, then gone"(site) {
    const lines = await guests(site, 15);
    burst(lines, () => ({ type: "list_tournaments" }));
    for (const line of lines) line.socket.close();
    await sleep(PATIENCE_MS);
    return `${15 * BURST} sent`;
  },

  async "watching without reading"(site) {
    const director = await lineOf(site, site.director);
    const lines = await guests(site, 4);
    const { tournament } = site;
    for (const line of lines) line.socket.pause();
    let changes = 0;
    for (const end = performance.now() + PATIENCE_MS; performance.now() < end; changes++) {
      await director.must({
        type: "direct_tournament",
        tournament,
        action: changes % 2 ? "open_entries" : "close_entries",
      });
      if (changes === 1) burst(lines, () => ({ type: "watch_tournament", tournament }));
      // On a quick disk, the director would pass the limit on requests.
      await sleep(2);
    }
    return `${4 * BURST} sent during ${changes} changes`;
  },

  async "the same on 400 connections"(site) {
    const lines = await guests(site, 400);
    for (const line of lines) line.socket.pause();
    for (let round = 0; round < 20; round++) {
      burst(lines, () => ({ type: "round", tournament: site.running, round: 1 }), 1);
      await sleep(PATIENCE_MS / 20);
    }
    return "8000 sent";
  },

  async "pages of a busy player"(site) {
    const lines = await times(15, () => lineOf(site, site.busy));
    return tally(burst(lines, () => ({ type: "list_games", finished: true, limit: 1 })));
  },

  async "games made and dropped"(site) {
    const [line] = await guests(site, 1);
    const end = performance.now() + 2 * PATIENCE_MS;
    let dropped = 0;
    await times(100, async () => {
      while (performance.now() < end) {
        const { type, game } = await line.ask({ type: "create" });
        if (type === "error") await sleep(50);
        else if ((await line.ask({ type: "abort", game })).type === "ok") dropped++;
        if (type !== "error") await line.ask({ type: "leave", game });
      }
    });
    return `${dropped} dropped`;
  },

  async "games made by 50 guests"(site) {
    return tally(burst(await guests(site, 50), () => ({ type: "create", public: true }), 200));
  },

  async "guests with games, adopted over and over"(site) {
    const adopted = await guests(site, 20);
    await Promise.all(burst(adopted, () => ({ type: "create" }), 20));
    const members = await Promise.all(site.members.slice(0, 5).map((token) => lineOf(site, token)));
    const asked = members.flatMap((member, number) =>
      burst(
        [member],
        (index) => ({ type: "adopt_guest", token: adopted[4 * number + (index % 4)].last.welcome.token }),
        200,
      ),
    );
    return tally(asked);
  },

  async "reconnecting to chat and rename"(site) {
    const [first] = await guests(site, 1);
    first.close();
    const replies = [];
    for (let count = 0; count < 20; count++) {
      const line = await lineOf(site, first.last.welcome.token);
      await line.must({ type: "watch", game: site.game });
      const asked = burst(
        [line],
        (index) =>
          index % 2
            ? { type: "chat", game: site.game, text: "hi" }
            : { type: "rename", name: `Pest ${count} ${index}` },
        30,
      );
      await Promise.all(asked);
      replies.push(...asked);
      line.close();
    }
    return tally(replies);
  },

  async "reconnecting for reviews"(site) {
    const [first, neighbour] = await guests(site, 2);
    const lines = await times(110, () => lineOf(site, first.last.welcome.token));
    const outcome = await tally(
      burst(lines, () => ({ type: "review", moves: randomGame(40) }), 1),
      1000,
    );
    return `${outcome}; another's: ${await tally([neighbour.ask({ type: "review", moves: randomGame(40) })], 500)}`;
  },

  async "counts passed at once"(site) {
    const [member, watcher, host] = [await lineOf(site, site.members[0]), ...(await guests(site, 2))];
    const counts = await Promise.all([
      tally(burst([member], () => ({ type: "create_tournament", name: "Cup", clock: CLOCK }), 30)),
      tally(burst([host], () => ({ type: "create" }), 400)),
      tally(
        burst([watcher], (index) => ({ type: "watch", game: site.finished[index] }), site.finished.length),
      ),
    ]);
    return counts.join("; ");
  },

  async "imports of headers alone"(site) {
    await times(100, () => send(site, head("POST", "/api/v1/import", "Content-Length: 4000000\r\n")));
    await sleep(1000);
    return `another's import: ${await importStatus(site)}`;
  },

  async "imports that nobody reads"(site) {
    const bytes = Buffer.from(upload("/api/v1/import", "f5d6\n".repeat(800_000)));
    await times(40, () => send(site, bytes));
    await sleep(PATIENCE_MS);
    return "40 of 4 MB sent";
  },

  async "imports without a game"(site) {
    const bytes = Buffer.from(upload("/api/v1/import", "1 1 1 1 1 1 1 1\n".repeat(250_000)));
    await times(7, () => send(site, bytes));
    await sleep(1000);
    const began = performance.now();
    await (
      await fetch(`http://127.0.0.1:${site.port}/api/v1/import`, { method: "POST", body: "f5d6" })
    ).text();
    return `another's import: ${Math.round(performance.now() - began)} ms`;
  },

  async "lists that stay unfinished"(site) {
    const lines = await Promise.all(site.members.map((token) => lineOf(site, token)));
    const part = (index) => ({ entrants: namesFor(128), offset: 128 * (index % 3), total: 512 });
    return tally(
      burst(lines, (index) => ({ type: "add_entrants", tournament: site.tournament, ...part(index) }), 30),
    );
  },

  async "slow challenges, sent and answered"(site) {
    const name = "Member 9";
    const receiver = await lineOf(site, site.members[9]);
    // Its pushes go to the benchmark's own server, which speaks no TLS.
    await receiver.must({
      type: "subscribe_push",
      endpoint: `https://127.0.0.1:${site.port}/`,
      ...pushKeys(),
    });
    const answers = [];
    receiver.onMessage = ({ type, status, challenge }) =>
      type === "challenge" &&
      status === "open" &&
      answers.push(
        receiver.ask({ type: answers.length % 2 ? "accept_challenge" : "decline_challenge", challenge }),
      );
    const sent = await tally(
      burst(await guests(site, 30), () => ({ type: "challenge", name, clock: SLOW }), 30),
    );
    return `${sent}; ${await tally(answers)}`;
  },

  async "in and out of an arena and the league"(site) {
    const director = await lineOf(site, site.director);
    await director.must({ type: "direct_tournament", tournament: site.arena, action: "start" });
    const bot = await lineOf(site, site.botToken);
    const inAndOut = (tournament) => (index) => ({ type: index % 2 ? "withdraw" : "enter", tournament });
    const members = await Promise.all(site.members.slice(11).map((token) => lineOf(site, token)));
    return tally([...burst(members, inAndOut(site.arena)), ...burst([bot], inAndOut("B0TSB0TS"))]);
  },

  async "rounds and finishes undone"(site) {
    const actions = [{ action: "undo_round", round: 1 }, { action: "finish" }, { action: "reopen" }];
    const lines = await Promise.all([site.director, site.busy].map((token) => lineOf(site, token)));
    return tally(
      burst(lines, (index) => ({
        type: "direct_tournament",
        tournament: index % 2 ? site.done : site.running,
        ...actions[(index >> 1) % 3],
      })),
    );
  },

  async "large rating files that differ"(site) {
    const boards = Array.from(
      { length: 256 },
      (_, board) => `${2 * board + 1} (40)>(24) ${2 * board + 2} B\n`,
    );
    const rounds = Array.from({ length: 63 }, (_, round) => `%Round: ${round + 2}\n${boards.join("")}`);
    const statuses = await times(30, async (discs) => {
      const body = `%%Tournament: Same\n%Round: 1\n1 (${33 + discs})>(${31 - discs}) 2 B\n${rounds.join("")}`;
      const headers = { "Othello-Token": site.busy };
      return (
        await fetch(`http://127.0.0.1:${site.port}/api/v1/import/elo`, { method: "POST", headers, body })
      ).status;
    });
    return [...new Set(statuses)].join(", ");
  },

  async "recovery codes guessed"(site) {
    const hello = { type: "hello", protocol: 1, name: "Member 0", password: PASSWORD };
    const lines = await times(200, () => Line.open(site.port));
    return tally(burst(lines, () => ({ ...hello, recovery_code: "AAAA-AAAA-AAAA-AAAA" }), 5));
  },

  async "125 logins"(site) {
    const director = await lineOf(site, site.director);
    const { tournament } = site;
    await director.must({ type: "watch_tournament", tournament });
    const lines = await times(125, () => Line.open(site.port));
    const logins = lines.map((line, index) =>
      line.ask({
        type: "hello",
        protocol: 1,
        name: `Member ${index % site.members.length}`,
        password: PASSWORD,
      }),
    );
    await sleep(100);
    const began = performance.now();
    const paired = new Promise((resolve) => {
      director.onMessage = ({ pairings }) => pairings?.boards.length > 0 && resolve();
    });
    await director.must({ type: "direct_tournament", tournament, action: "start" });
    await paired;
    return `512 paired in ${Math.round(performance.now() - began)} ms; ${await tally(logins)}`;
  },

  async "long messages"(site) {
    const lines = await guests(site, 400);
    return tally(
      burst(
        lines,
        () => ({ type: "add_entrants", tournament: site.tournament, entrants: namesFor(128) }),
        25,
      ),
    );
  },

  async "long messages behind a login"(site) {
    const lines = await times(100, () => Line.open(site.port));
    burst(
      lines,
      () => ({
        type: "hello",
        protocol: 1,
        name: `New ${Math.random()}`.slice(0, 16),
        password: PASSWORD,
        register: true,
      }),
      1,
    );
    const entrants = namesFor(128);
    return tally(burst(lines, () => ({ type: "add_entrants", tournament: site.tournament, entrants }), 200));
  },
};

/** One of each type of request, by its index and its sender's, about things that exist wherever that can be. */
function requestsAbout(site) {
  const { game, finished, tournament, running, player, entrant, club, arena, slow, done } = site;
  const each = (types, fields) => types.split(" ").map((type) => [type, fields]);
  const board = { tournament: running, round: 1, board: 1 };
  return Object.fromEntries([
    ...each(
      "ping transfer list_bots log_out watch_lobby leave_lobby leaderboard cancel_seek cancel_review cancel_evaluation list_tournaments list_challenges find_players create_invitation list_logins admin_log",
      () => ({}),
    ),
    ...each("join watch leave resign abort claim", (index) => ({
      game: index % 2 ? game : finished[index % finished.length],
    })),
    ...each("offer accept decline", () => ({ game, kind: "draw" })),
    ...each("accept_challenge decline_challenge", () => ({ challenge: "ZZZZZZZZZZ" })),
    ...each("watch_tournament leave_tournament enter withdraw", () => ({ tournament })),
    ...each("staff tournament_log rating_file", () => ({ tournament: done })),
    ...each("renew_bot_token delete_bot", () => ({ bot: player })),
    ...each("hide_chat challenge reset_password", () => ({ player })),
    ...each("rename create_bot", (index) => ({ name: `Name ${index} ${Math.floor(Math.random() * 1e6)}` })),
    ...Object.entries({
      hello: () => ({ protocol: 1 }),
      create: () => ({ computer: 8, color: "black", public: true }),
      move: () => ({ game, square: "a1" }),
      chat: () => ({ game, text: "x".repeat(100) }),
      list_games: (index) =>
        index % 3
          ? { [index % 2 ? "finished" : "public"]: true, limit: 100 }
          : { [index % 2 ? "my_turn" : "slow_endings"]: true },
      explore: (index) => ({ moves: "e3", source: ["own", "site", "library"][index % 3] }),
      search_library: (index) => ({ source: ["own", "site", "library"][index % 3] }),
      puzzle: (index) => (index % 2 ? { kind: "daily" } : { rating: 1000 + 100 * (index % 13) }),
      finish_puzzle: () => ({ puzzle: site.puzzle, moves: "" }),
      statistics: () => ({}),
      profile: () => ({ name: "Busy" }),
      review: (index) => ({ game: finished[index % finished.length] }),
      evaluate: (index) => ({ position: `${replay("white", "e3f3").board} O`, deepen: index % 2 === 0 }),
      seek: (index) => ({ clock: index % 2 ? CLOCK : { ...SLOW, initial_ms: SLOW.initial_ms + index } }),
      conditional_moves: (index, sender) => ({ game: slow[sender][index % 20], lines: [randomGame(4)] }),
      vacation: (index) => (index % 3 ? {} : { days: index % 2 }),
      focus: (index) => ({ visible: index % 2 === 0 }),
      focus_game: (index) => ({ game: finished[index % finished.length], visible: true }),
      subscribe_push: (index) => ({ endpoint: `https://127.0.0.1:${site.port}/${index}`, ...pushKeys() }),
      unsubscribe_push: (index) => ({ endpoint: `https://127.0.0.1:${site.port}/${index}` }),
      change_password: () => ({ password: PASSWORD, new_password: PASSWORD }),
      delete_account: () => ({ password: "not the password" }),
      adopt_guest: () => ({ token: "not a token" }),
      moderate: (index) => ({ player, muted: index % 2 === 0 }),
      new_recovery_codes: () => ({ password: PASSWORD }),
      report: (index) => ({
        ...(index % 2 ? { kind: "name", player } : { kind: "game", game: slow[1][0], player: site.busyId }),
        comment: `${index} `.repeat(60),
      }),
      list_reports: (index) => ({ closed: index % 2 === 0 }),
      close_report: (index) => ({ report: 1 + (index % 200), note: `${index}` }),
      set_access: () => ({ closed: false }),
      create_tournament: (index) => ({
        name: "Cup",
        clock: CLOCK,
        ...(index % 2 ? { public: true } : { club, weekly: true, starts_at: Date.now() + 3_600_000 }),
      }),
      round: () => ({ tournament: running, round: 1 }),
      add_entrants: (index) => ({ tournament, entrants: namesFor(1, index) }),
      direct_tournament: (index) => ({ tournament, action: index % 2 ? "open_entries" : "close_entries" }),
      set_result: (index) => ({ ...board, score: { black: index % 64, white: 64 - (index % 64) } }),
      restart_board: () => board,
      change_tournament: (index) => ({ tournament: running, bye_discs: index % 64 }),
      edit_entrant: (index) => ({
        tournament: running,
        player: entrant,
        ...[{ club: `Club ${index}` }, { sit_out: 2 }, { sit_in: 2 }][index % 3],
      }),
      draft: (index) => ({
        tournament: site.drafted,
        ...(index % 2 ? { action: "release" } : { action: "pair", players: site.drafts }),
      }),
      set_staff: (index) => ({
        tournament: running,
        name: index % 4 < 2 ? `Scorer ${index >> 2}` : "@Member 9",
        remove: index % 2 === 1,
      }),
      tournament_key: () => ({ tournament: running, key: site.scorerKey }),
      report_result: (index) => ({
        ...board,
        key: site.playerKey,
        score: { black: index % 64, white: 64 - (index % 64) },
      }),
      set_moves: (index) => ({ ...board, moves: index % 2 ? "f5" : "f5d6", anyway: true }),
      standings: (index) => ({ tournament: arena, offset: index % 900 }),
      scorecard: () => ({ tournament: arena, player }),
      bot_losses: () => ({ bot: site.bot }),
      create_club: (index) => ({ name: `Club ${index} ${Math.random()}` }),
      list_clubs: (index) => ({ search: "aeiou"[index % 5] }),
      club: () => ({ club }),
      join_club: () => ({ club }),
      leave_club: () => ({ club }),
      delete_club: () => ({ club }),
      change_club: (index) => ({ club, notice: `${index} `.repeat(200), time_zone: "Pacific/Wallis" }),
      set_club_role: (index) => ({ club, player, role: index % 2 ? "member" : "organiser" }),
      end_series: () => ({ club, series: arena }),
      season: () => ({ club, season: 1 }),
      set_season: (index) => ({ club, season: 1, best: index % 9, add: [arena] }),
      delete_season: () => ({ club, season: 2 }),
      find_entrants: (index) => ({ tournament: running, text: "aeiou"[index % 5] }),
    }),
  ]);
}

export const REQUEST_TYPES = Object.keys(requestsAbout({}));

/** Ten players use up their address's whole rate. The director and the busy player are administrators too. */
async function floodWith(type, site) {
  const tokens = [site.director, site.busy, ...site.members.slice(0, 8)];
  const lines =
    type === "rename"
      ? await guests(site, 10)
      : await Promise.all(tokens.map((token) => lineOf(site, token)));
  if (type === "chat") await Promise.all(lines.map((line) => line.must({ type: "watch", game: site.game })));
  const fields = requestsAbout(site)[type];
  return tally(
    lines.flatMap((line, sender) => burst([line], (index) => ({ type, ...fields(index, sender) }))),
    PATIENCE_MS / 2,
  );
}

function routesAbout({ finished: [game] = [], running, done, study, busy, asset, club, arena }) {
  const get = (path, more) => head("GET", path, more);
  const asMember = (request) => request.replace("\r\n", `\r\nAuthorization: Bearer ${busy}\r\n`);
  return {
    "/": get("/"),
    "/assets/*": get(asset),
    "/g/CODE": get(`/g/${game}`),
    "/g/CODE/embed": get(`/g/${game}/embed`),
    "/t/CODE": get(`/t/${running}`),
    "/c/CODE": get(`/c/${club}`),
    "/about/NAME": get("/about/rules"),
    "GET /identity": get("/identity", "Cookie: othello=token\r\n"),
    "/robots.txt": get("/robots.txt"),
    "/logo": get("/logo"),
    "/manifest.webmanifest": get("/manifest.webmanifest"),
    "/preview.png": get("/preview.png"),
    "/healthz": get("/healthz"),
    "/readyz": get("/readyz"),
    "/identity": upload("/identity", "token"),
    "/ws": get(
      "/ws",
      "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n",
    ),
    "games/CODE": get(`/api/v1/games/${game}`),
    "games/CODE/history": get(`/api/v1/games/${game}/history`),
    "games/CODE.pgn": get(`/api/v1/games/${game}.pgn`),
    "me/games.json": get("/api/v1/me/games.json", `Authorization: Bearer ${busy}\r\n`),
    "games/CODE.svg": get(`/api/v1/games/${game}.svg`),
    "games/CODE.png": get(`/api/v1/games/${game}.png`),
    "me/data.json": asMember(get("/api/v1/me/data.json")),
    site: get("/api/v1/site"),
    "site/pages/NAME": get("/api/v1/site/pages/rules"),
    "members/NAME": get("/api/v1/members/Busy"),
    leaderboard: get("/api/v1/leaderboard"),
    explorer: get("/api/v1/explorer?source=own", `Authorization: Bearer ${busy}\r\n`),
    library: get("/api/v1/library?source=site"),
    "explorer, library": get("/api/v1/explorer?moves=f5&player=ann"),
    openings: get("/api/v1/openings"),
    studies: get("/api/v1/studies", `Authorization: Bearer ${busy}\r\n`),
    "studies?name": asMember(upload("/api/v1/studies?name=A", "f5d6")),
    "studies/CODE": get(`/api/v1/studies/${study}`),
    "studies/CODE, saved": asMember(upload(`/api/v1/studies/${study}`, "f5d6")),
    "studies/CODE/delete": asMember(upload(`/api/v1/studies/${study}/delete`, "")),
    "import/players": asMember(upload("/api/v1/import/players", playerList(1000))),
    "import/elo": asMember(upload("/api/v1/import/elo", "1 (40)>(24) 2 B\n".repeat(100))),
    "tournaments/CODE": get(`/api/v1/tournaments/${running}`),
    "tournaments/CODE.csv": get(`/api/v1/tournaments/${running}.csv`),
    "tournaments/CODE.pgn": get(`/api/v1/tournaments/${done}.pgn`),
    "tournaments/CODE.elo": get(`/api/v1/tournaments/${done}.elo`),
    lobby: get("/api/v1/lobby"),
    tournaments: get("/api/v1/tournaments"),
    "tournaments/ARENA": get(`/api/v1/tournaments/${arena}`),
    "tournaments/ARENA.csv": get(`/api/v1/tournaments/${arena}.csv`),
    "tournaments/ARENA.pgn": get(`/api/v1/tournaments/${arena}.pgn`),
    "reviews/CODE": get(`/api/v1/reviews/${game}`, `Authorization: Bearer ${busy}\r\n`),
    clubs: get("/api/v1/clubs"),
    "clubs/CODE": get(`/api/v1/clubs/${club}`),
    "clubs/CODE/seasons/N": get(`/api/v1/clubs/${club}/seasons/1`),
    import: upload("/api/v1/import", "f5d6\n".repeat(3000)),
    "import/roster": upload(
      "/api/v1/import/roster",
      namesFor(512)
        .map(({ name }) => `${name}\n`)
        .join(""),
    ),
  };
}

/** Eight requests on each of 500 connections, half of which read nothing. */
async function floodAt(route, site) {
  const bytes = Buffer.from(routesAbout(site)[route].repeat(8));
  const sockets = await times(500, () => send(site, bytes));
  const statuses = new Set();
  let received = 0;
  for (const socket of sockets.filter((_, index) => index % 2 === 0)) {
    socket.once("data", (data) => statuses.add(data.toString("latin1", 9, 12)));
    socket.on("data", (data) => {
      received += data.length;
    });
  }
  await sleep(PATIENCE_MS / 2);
  return `${[...statuses].join(", ")}: ${Math.round(received / 1024)} KiB read`;
}

export const FLOODS = {
  ...KNOWN,
  ...Object.fromEntries(REQUEST_TYPES.map((type) => [type, (site) => floodWith(type, site)])),
  ...Object.fromEntries(
    Object.keys(routesAbout({})).map((route) => [`HTTP ${route}`, (site) => floodAt(route, site)]),
  ),
};

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  setTimeout(() => process.exit(1), 60_000);
  console.log(await FLOODS[process.argv[2]](JSON.parse(process.argv[3])));
  process.exit(0);
}
