// Writes the folder that guards the present version. Run it once, as that version is released.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { gzipSync } from "node:zlib";
import { autoplay, finalState } from "../support/autoplay.mjs";
import { Client, connect, startGame } from "../support/client.mjs";
import { ENDGAME } from "../support/endgame.mjs";
import { tourAsGuests } from "../support/guests.mjs";
import {
  administrator,
  BLITZ,
  botToken,
  PASSWORD,
  ratedGame,
  register,
  tourAsMembers,
} from "../support/members.mjs";
import { binary, root, scratchFolder, startServer } from "../support/programs.mjs";

const server = (...args) => execFileSync(binary("othello-server"), args, { encoding: "utf8" });
const folder = join(root, "tests/releases", server("--version").trim().split(" ").at(-1));
mkdirSync(folder);
const writeLines = (name, items) =>
  writeFileSync(join(folder, name), items.map((item) => `${JSON.stringify(item)}\n`).join(""));

test("traffic", async (t) => {
  const site = await startServer(t);
  Client.log = [];
  await tourAsGuests(t, site);
  await tourAsMembers(t, site);
  const clients = [...new Set(Client.log.map(({ client }) => client))];
  // How often the rest of these comes is a matter of timing, and no promise.
  const repeated = ["room", "lobby", "tournament", "review", "account", "seeking", "state"];
  const kinds = new Set();
  const events = Client.log.map((event) => ({ ...event, client: clients.indexOf(event.client) }));
  const isNew = (kind) => !kinds.has(kind) && kinds.add(kind);
  writeLines(
    "traffic.jsonl",
    events.filter(
      ({ client, got }) =>
        !repeated.includes(got?.type) ||
        isNew(`${client} ${got.type} ${got.version} ${got.version && got.game}`),
    ),
  );
  Client.log = null;
});

test("a site", async (t) => {
  const site = await startServer(t, { args: ["--public-url", "https://othello.example.org"] });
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

  // After a restart, as the test will see it.
  await site.restart("SIGKILL");
  const backup = join(scratchFolder(), "othello.db");
  server("--data", site.data, "backup", backup);
  writeFileSync(join(folder, "othello.db.gz"), gzipSync(readFileSync(backup), { level: 9 }));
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
  for (const path of paths) {
    const response = await fetch(`${site.url}/api/v1/${path}`, {
      headers: { authorization: `Bearer ${bot}` },
    });
    assert.ok(response.ok, path);
    lines.push({ path, token: bot, body: await (path.includes(".") ? response.text() : response.json()) });
  }
  const again = await connect(t, site, { token: admin.welcome.token });
  await again.must({ type: "set_access", closed: false });
  for (const hello of [
    { name: "Ann", password: PASSWORD },
    { token: bot },
    { token: pest.welcome.token },
    { token: admin.welcome.token },
  ]) {
    const { player, games: unfinished, account } = (await connect(t, site, hello)).welcome;
    lines.push({ hello, welcome: { player, games: unfinished, account } });
  }
  writeLines("site.jsonl", lines);
});
