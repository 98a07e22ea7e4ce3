// Writes the folder that guards the present version. Run it once, as that version is released.
// It replaces no file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { autoplay, finalState } from "../support/autoplay.mjs";
import { Client, connect, open, startGame } from "../support/client.mjs";
import { ENDGAME } from "../support/endgame.mjs";
import { playerList, realEvent } from "../support/federation.mjs";
import { tourAsGuests } from "../support/guests.mjs";
import { addToLibrary, fileOf, randomGames } from "../support/library.mjs";
import {
  administrator,
  BLITZ,
  botToken,
  PASSWORD,
  ratedGame,
  register,
  SLOW,
  tourAsMembers,
} from "../support/members.mjs";
import { binary, root, scratchFolder, startServer } from "../support/programs.mjs";

const server = (...args) => execFileSync(binary("othello-server"), args, { encoding: "utf8" });
const folder = join(root, "tests/releases", server("--version").trim().split(" ").at(-1));
mkdirSync(folder, { recursive: true });
const write = (name, contents) => writeFileSync(join(folder, name), contents, { flag: "wx" });
const writeLines = (name, items) => write(name, items.map((item) => `${JSON.stringify(item)}\n`).join(""));
const SITE = { args: ["--public-url", "https://othello.example.org"] };

/** After a restart, as the test will see it. */
async function writeDatabase(name, site) {
  await site.restart("SIGKILL");
  const backup = join(scratchFolder(), "othello.db");
  server("--data", site.data, "backup", backup);
  write(name, gzipSync(readFileSync(backup), { level: 9 }));
}

async function pageAt(site, path, token) {
  const response = await fetch(`${site.url}/api/v1/${path}`, {
    headers: token ? { authorization: `Bearer ${token}` } : {},
  });
  assert.ok(response.ok, path);
  return { path, token, body: await (path.includes(".") ? response.text() : response.json()) };
}

async function welcomeFor(t, site, hello) {
  const answer = await (await open(t, site)).ask({ type: "hello", protocol: 1, ...hello });
  const { player, games, account, code } = answer;
  assert.equal(answer.type, hello.register ? "error" : "welcome", JSON.stringify(hello));
  return { hello, welcome: { player, games, account, code } };
}

test("traffic", async (t) => {
  const site = await startServer(t);
  Client.log = [];
  await tourAsGuests(t, site);
  await tourAsMembers(t, site);
  const clients = [...new Set(Client.log.map(({ client }) => client))];
  // How often the rest of these comes is a matter of timing, and no promise.
  const repeated = [
    "room",
    "lobby",
    "tournament",
    "review",
    "account",
    "seeking",
    "state",
    "arena_place",
    "evaluation",
  ];
  const kinds = new Set();
  const events = Client.log.map((event) => ({ ...event, client: clients.indexOf(event.client) }));
  const isNew = (kind) => !kinds.has(kind) && kinds.add(kind);
  writeLines(
    "traffic.jsonl",
    events.filter(
      ({ client, got }) =>
        !repeated.includes(got?.type) ||
        isNew(`${client} ${got.type} ${got.version} ${got.version && got.game} ${got.tournament}`),
    ),
  );
  Client.log = null;
});

test("a site", async (t) => {
  const site = await startServer(t, SITE);
  const [admin, ann, bob] = [
    await administrator(t, site),
    await register(t, site, "Ann"),
    await register(t, site, "Zoë"),
  ];
  const pest = await connect(t, site, { name: "Pest" });
  await admin.must({ type: "moderate", player: pest.welcome.player.id, muted: true });
  await ann.must({ type: "hide_chat", player: pest.welcome.player.id });
  const bot = await botToken(ann, "Annbot");

  const ticking = await startGame(t, site, {
    clock: { initial_ms: 3_600_000, increment_ms: 2000 },
    public: true,
  });
  await ticking.play("e3f3g3");
  const create = async (settings) => (await pest.must({ type: "create", ...settings })).game;
  const games = [
    ticking.game,
    await create({ position: ENDGAME.position }),
    await create({ computer: 2, color: "black", first: "black" }),
    await create({}),
  ];
  await pest.must({ type: "abort", game: games.at(-1) });
  const rated = await ratedGame(autoplay(ann), autoplay(bob));
  await finalState(ann, rated);
  await ann.must({ type: "review", game: rated });

  await admin.must({
    type: "create_tournament",
    name: "Cup",
    clock: BLITZ,
    rounds: 2,
    balanced: true,
    public: true,
    break_ms: 0,
  });
  const { tournament } = await admin.latest("tournament");
  await admin.must({ type: "watch_tournament", tournament });
  for (const entrant of [ann, bob]) await entrant.must({ type: "enter", tournament });
  await admin.must({ type: "add_entrants", tournament, entrants: [{ name: "Cy", rating: 100 }] });
  await admin.must({ type: "direct_tournament", tournament, action: "start" });
  const { game: paired } = await ann.next("game_started");
  await admin.must({ type: "direct_tournament", tournament, action: "pause" });
  for (const entrant of [ann, bob]) await entrant.must({ type: "join", game: paired });
  await admin.next("tournament", ({ pairings }) => pairings.boards[0]?.score);
  await admin.must({ type: "set_access", closed: true });
  await admin.must({ type: "create_invitation" });

  await writeDatabase("othello.db.gz", site);
  const lines = [
    {
      admin: admin.welcome.token,
      ticking: { game: ticking.game, black: ticking.black.welcome.token },
      rated,
      tournament,
    },
  ];
  const paths = [
    ...[...games, rated, paired].flatMap((game) =>
      ["", "/history", ".ggf"].map((end) => `games/${game}${end}`),
    ),
    ...["", ".csv"].map((end) => `tournaments/${tournament}${end}`),
    ...["members/Ann", "members/Annbot", "leaderboard"],
  ];
  for (const path of paths) lines.push(await pageAt(site, path, bot));
  const again = await connect(t, site, { token: admin.welcome.token });
  await again.must({ type: "set_access", closed: false });
  for (const hello of [
    { name: "Ann", password: PASSWORD },
    { token: bot },
    { token: pest.welcome.token },
    { token: admin.welcome.token },
  ]) {
    lines.push(await welcomeFor(t, site, hello));
  }
  writeLines("site.jsonl", lines);
});

/** A club with a season, whose first event was rated, on real boards, with finals and a relayed game. */
async function clubWithASeason(t, site, [admin, ann, bob]) {
  await ann.must({ type: "create_club", name: "Discs", access: "open", time_zone: "Asia/Tokyo" });
  const { club } = await ann.latest("club");
  await bob.must({ type: "join_club", club });
  await admin.must({ type: "join_club", club });
  await ann.must({ type: "change_club", club, notice: "木曜日\nBring a board." });
  await ann.must({ type: "set_season", club, name: "Spring", points: [10, 6, 4], best: 2 });

  const settings = { club, season: 1, rounds: 1, finals: 2, rated: true };
  const { tournament, ask, playRound } = await realEvent(t, site, 2, settings, ann);
  for (const [index, member] of [admin, bob].entries()) {
    await member.must({ type: "enter", tournament });
    const details = {
      wof_id: 59_001 + index,
      country: "FRA",
      family_name: `Lee${"ab"[index]}`,
      given_name: "Jo",
    };
    await ask("edit_entrant", { player: member.welcome.player.id, ...details });
  }
  await ask("set_staff", { name: "Sam", relays: true });
  await ask("watch_tournament");
  await ask("direct_tournament", { action: "start" });
  await ann.next("tournament", ({ round }) => round === 1);
  await ask("set_moves", { round: 1, board: 1, moves: "f5d6", seen: "" });
  await playRound();
  await ann.next("tournament", ({ round }) => round === 2);
  await playRound();
  await ann.next("tournament", ({ status }) => status === "finished");

  const terms = { system: "arena", duration_ms: 600_000, clock: BLITZ, club, season: 1 };
  await ann.must({ type: "create_tournament", name: "Blitz", ...terms });
  const arena = (await ann.latest("tournament")).tournament;
  for (const member of [ann, bob]) {
    await member.must({ type: "watch_tournament", tournament: arena });
    await member.must({ type: "enter", tournament: arena });
  }
  await ann.must({ type: "direct_tournament", tournament: arena, action: "start" });
  const { game } = await ann.next("game_started", (started) => started.tournament === arena);
  await ann.must({ type: "direct_tournament", tournament: arena, action: "pause" });
  for (const member of [ann, bob]) await autoplay(member).must({ type: "join", game });
  await ann.next("tournament", (news) => news.tournament === arena && news.standings[0]?.points > 0);
  await ann.must({ type: "direct_tournament", tournament: arena, action: "finish" });
  return [
    ...["", "/seasons/1"].map((end) => `clubs/${club}${end}`),
    ...["", ".csv", ".elo"].map((end) => `tournaments/${tournament}${end}`),
    ...["", ".csv"].map((end) => `tournaments/${arena}${end}`),
    "leaderboard?over_the_board=true",
  ];
}

test("slow games, clubs, study and moderation", async (t) => {
  const site = await startServer(t, SITE);
  const members = [
    await administrator(t, site),
    await register(t, site, "Ann"),
    await register(t, site, "Bob"),
  ];
  const [admin, ann, bob] = members;
  const [cy, dee] = [await register(t, site, "Cy"), await register(t, site, "Dee")];
  const post = async (path, body) => {
    const headers = { authorization: `Bearer ${cy.welcome.token}` };
    return (await fetch(`${site.url}/api/v1/${path}`, { method: "POST", headers, body })).json();
  };
  const paths = await clubWithASeason(t, site, members);

  await cy.must({ type: "create_club", name: "Weekly" });
  const { club } = await cy.latest("club");
  await cy.must({
    type: "create_tournament",
    name: "Night",
    clock: BLITZ,
    club,
    weekly: true,
    starts_at: Date.now() + 3_600_000,
  });

  const { game: slow } = await cy.must({ type: "create", color: "white", clock: SLOW, rated: true });
  await dee.must({ type: "join", game: slow });
  await dee.must({ type: "conditional_moves", game: slow, lines: ["e3f3"] });
  await cy.must({ type: "chat", game: slow, text: "またね" });
  await dee.must({ type: "vacation", days: 3 });
  await cy.must({ type: "challenge", name: "Bob", clock: SLOW });
  await dee.must({ type: "report", kind: "chat", player: cy.welcome.player.id, game: slow, comment: "Rude" });
  await admin.must({ type: "moderate", player: dee.welcome.player.id, muted: true, note: "Needless report" });

  await addToLibrary(site, [fileOf(randomGames(1100))]);
  const { study } = await post("studies?name=Tiger&shared=true", "(;GM[2];B[f5]C[First](;W[d6])(;W[f6]))");
  const { tournament: imported } = await post("import/elo", "%%Tournament: Old\n1 (40)>(24) 2 B\n");
  await post("import/players", playerList(5));
  await dee.must({ type: "puzzle", kind: "daily" });
  await dee.must({ type: "finish_puzzle", puzzle: (await dee.latest("puzzle")).puzzle, moves: "" });

  await writeDatabase("features.db.gz", site);
  const lines = [
    {
      ...{ admin: admin.welcome.token, challenged: bob.welcome.token, mover: cy.welcome.token },
      ...{ slow, club, recovery: { name: "Ann", recovery_code: ann.welcome.recovery_codes[0] } },
    },
  ];
  for (const path of [
    ...paths,
    ...[`studies/${study}`, `tournaments/${imported}`, "explorer?moves=f5", "library?player=ann"],
  ]) {
    lines.push(await pageAt(site, path));
  }
  lines.push(await pageAt(site, "me/data.json", dee.welcome.token));
  writeLines("features.jsonl", lines);
});

/** Each member's name, then other spellings that find them. Those side by side look alike, yet are two people. */
const NAMES = [
  ["Сергей", "СЕРГЕЙ", "Сергей".normalize("NFD")],
  ["Сара", "Capa"],
  ["Пётр", "пётр"],
  ["Петр"],
  ["Вера", "вера", "Bepa"],
  ["Зоя"],
  ["Νίκος", "ΝΊΚΟΣ", "νίκοσ"],
  ["Νικος", "ΝΙΚΟΣ"],
  ["ΖΩΗ", "ζωη"],
  ["さくら"],
  ["サクラ", "ｻｸﾗ"],
  ["山田 太郎", "山田\u3000太郎", "山田太郎"],
  ["ゴロー", "ゴロー".normalize("NFD"), "ｺﾞﾛｰ"],
  ["カー"],
  ["Alice", "Ａｌｉｃｅ"],
  ["Strauß", "STRAUSS"],
];

test("names in other scripts", async (t) => {
  const site = await startServer(t, SITE);
  const members = {};
  for (const [name] of NAMES) members[name] = await register(t, site, name);
  const [sergei, nikos, sakura] = [members.Сергей, members.Νίκος, members.さくら];
  const bot = await botToken(sakura, "ロボ");
  const guest = await connect(t, site, { name: "Гость 花子" });
  const game = await ratedGame(autoplay(sergei), autoplay(nikos));
  await finalState(sergei, game);
  await sakura.must({ type: "create_tournament", name: "Кубок Αθήνας 大会", clock: BLITZ, public: true });
  const { tournament } = await sakura.latest("tournament");
  for (const entrant of [sergei, nikos, guest]) await entrant.must({ type: "enter", tournament });
  await sakura.must({
    type: "add_entrants",
    tournament,
    entrants: [{ name: "鈴木 一郎" }, { name: "Ελένη" }],
  });

  await writeDatabase("names.db.gz", site);
  const lines = [];
  for (const path of [
    ...[...NAMES.flat(), "ロボ"].map((name) => `members/${encodeURIComponent(name)}`),
    ...["", ".ggf", ".pgn", ".sgf"].map((end) => `games/${game}${end}`),
    ...["", ".csv"].map((end) => `tournaments/${tournament}${end}`),
    "leaderboard",
  ]) {
    lines.push(await pageAt(site, path));
  }
  for (const hello of [
    ...[...NAMES.map(([name]) => name), "СЕРГЕЙ", "νίκοσ", "ｻｸﾗ"].map((name) => ({
      name,
      password: PASSWORD,
    })),
    ...["Capa", "ΝΊΚΟΣ", "山田太郎"].map((name) => ({ name, password: PASSWORD, register: true })),
    { token: bot },
    { token: guest.welcome.token },
  ]) {
    lines.push(await welcomeFor(t, site, hello));
  }
  writeLines("names.jsonl", lines);
});
