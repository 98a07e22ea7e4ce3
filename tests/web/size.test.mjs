// What a browser with an empty cache has to fetch.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { connect } from "../support/client.mjs";
import { realEvent } from "../support/federation.mjs";
import { administrator, BLITZ, ratedGame, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { closeChromium, newBrowser } from "./browser.mjs";
import { createArena, createEvent, direct, foundClub, nextGame } from "./events.mjs";
import { catalogues } from "./tour.mjs";

after(closeChromium);

const FIRST_PAGE_LIMIT = 60_000;

async function sizeOf(urls, encoding, token) {
  let bytes = 0;
  for (const url of urls) {
    const response = await fetch(url, { headers: { "accept-encoding": encoding, "Othello-Token": token } });
    await response.arrayBuffer();
    assert.ok(response.ok, url);
    bytes += Number(response.headers.get("content-length"));
  }
  return bytes;
}

test("whichever page comes first takes at most 60 KB in each language, even with gzip alone", async (t) => {
  const server = await startServer(t);
  const [root, bob, guest] = [
    await administrator(t, server),
    await register(t, server, "Bob"),
    await connect(t, server),
  ];
  const [over, playing] = [await ratedGame(root, bob), await ratedGame(root, bob)];
  for (const game of [over, playing]) {
    await root.must({ type: "move", game, square: "e3" });
    await bob.must({ type: "move", game, square: "f3" });
  }
  await bob.must({ type: "resign", game: over });
  const invite = (await guest.must({ type: "create" })).game;
  const clock = { initial_ms: 86_400_000, per_move: true };
  const slow = (await root.must({ type: "create", color: "white", clock })).game;
  await bob.must({ type: "join", game: slow });
  await root.must({
    type: "create_tournament",
    name: "League",
    system: "round_robin",
    clock,
    all_at_once: true,
  });
  const league = (await root.latest("tournament")).tournament;
  for (const each of [root, bob]) await each.must({ type: "enter", tournament: league });
  await root.must({ type: "direct_tournament", tournament: league, action: "start" });
  await root.must({ type: "create_tournament", name: "Cup", clock: BLITZ });
  const { tournament } = await root.latest("tournament");
  const [drafted, scored] = [
    await realEvent(t, server, 4, { drafts: true }, root),
    await realEvent(t, server, 4, {}, root),
  ];
  for (const { ask } of [drafted, scored]) await ask("direct_tournament", { action: "start" });
  await scored.ask("set_staff", { name: "Sam" });
  await scored.ask("staff");
  const [{ key }] = (await root.latest("staff")).scorers;
  const final = await realEvent(t, server, 2, { rounds: 1, finals: 2 }, root);
  await final.ask("enter");
  await bob.must({ type: "enter", tournament: final.tournament });
  await final.ask("direct_tournament", { action: "start" });
  await final.playRound();
  const { club } = await foundClub(root, { name: "Corner", access: "open" }, [bob]);
  const night = await createEvent(root, { club, starts_at: Date.now() + 86_400_000 });
  await root.must({ type: "set_season", club, name: "Spring" });
  const { season } = await root.latest("season");
  const rivals = [await connect(t, server), await connect(t, server)];
  const running = await createArena(root, { club, first_move_ms: 600_000 });
  for (const each of rivals) await each.must({ type: "enter", tournament: running });
  await direct(root, running, "start");
  const bout = await nextGame(rivals[0], running);

  // Who opens it, and what is there once the last of its files has come.
  const pages = {
    home: [guest, "/", ".open-games"],
    game: [guest, `/g/${playing}`, ".opening"],
    slow: [root, `/g/${slow}`, ".clock.slow"],
    invite: [guest, `/g/${invite}`, ".qr svg"],
    rules: [guest, "/rules", ".board"],
    login: [guest, "/login", "form"],
    review: [guest, `/g/${over}/review`, ".graph"],
    replay: [guest, "/replay#f5d6", ".opening"],
    imported: [guest, "/replay?review=1#f5d6", ".graph"],
    analysis: [guest, "/analysis?line=f5d6", ".value"],
    explorer: [guest, "/analysis?line=f5d6&tab=explorer", ".opening"],
    study: [root, "/study", ".empty"],
    library: [guest, "/library", "h2"],
    puzzles: [root, "/puzzles", ".hint"],
    drills: [guest, "/drills?opening=Tiger&color=black", ".hint"],
    statistics: [root, "/statistics", ".results"],
    profile: [guest, "/u/Bob", ".figures"],
    account: [root, "/account", "form"],
    admin: [root, "/admin", ".switch"],
    tournaments: [root, "/tournaments", "form"],
    tournament: [guest, `/t/${tournament}`, ".qr svg"],
    directing: [root, `/t/${tournament}`, ".tournament:has(.qr svg) .switch"],
    league: [root, `/t/${league}`, ".tournament:has(.game-cards):has(.pairings) [aria-haspopup]"],
    wall: [guest, `/t/${tournament}/wall`, ".qr svg"],
    draft: [root, `/t/${drafted.tournament}`, ".tournament:has(.draft) .switch"],
    results: [root, `/t/${scored.tournament}`, ".tournament:has(.result-entry):has(.pairings) .switch"],
    finals: [
      root,
      `/t/${final.tournament}`,
      ".tournament:has(.result-entry):has(.pairings):has(.bracket) select",
    ],
    finalist: [bob, `/t/${final.tournament}`, ".tournament:has(.pairings):has(.bracket):has(.prompt)"],
    scorer: [guest, `/t/${scored.tournament}/score#${key}`, ".result-entry"],
    relay: [root, `/t/${scored.tournament}/board?round=1&board=1`, ".board"],
    paper: [root, `/t/${scored.tournament}/print`, ".paper table"],
    clubs: [root, "/clubs", "form"],
    club: [root, `/c/${club}`, ".club .primary"],
    season: [root, `/c/${club}/seasons/${season}`, ".empty"],
    "club event": [root, `/t/${night}`, ".tournament:has(.qr svg):has([href^='/c/']) .switch"],
    arena: [root, `/t/${running}`, ".arena:has(.top-boards):has([href^='/c/']) .switch"],
    "arena game": [rivals[0], `/g/${bout}`, ".arena-bar"],
    "bot league": [root, "/league", ".arena:has(.league-joining) .buttons"],
  };
  const tooLarge = [];
  for (const [name, [{ welcome }, path, ready]] of Object.entries(pages)) {
    const page = await newBrowser(t, { token: welcome.token, locale: "ja" });
    // However slow this computer is, the tab must not get to what it fetches once it has been open a while.
    await page.addInitScript(() => {
      const { setInterval: repeat } = window;
      window.setInterval = (action, ms) => (ms >= 20_000 ? 0 : repeat(action, ms));
    });
    const urls = new Set();
    page.on("request", (request) => request.method() === "GET" && urls.add(request.url()));
    await page.goto(server.url + path);
    await page.locator(ready).first().waitFor();
    urls.add(await page.locator("link[rel=icon]").evaluate((link) => link.href));
    await page.close();
    assert.deepEqual(
      [...urls].filter((url) => url.endsWith(".json") && !url.includes("/assets/ja.")),
      [],
    );

    const sizes = [];
    for (const language of Object.keys(catalogues)) {
      const files = [...urls].map((url) => url.replace("/assets/ja.", `/assets/${language}.`));
      const [gzip, brotli] = [
        await sizeOf(files, "gzip", welcome.token),
        await sizeOf(files, "br", welcome.token),
      ];
      sizes.push(`${language} ${gzip} (${brotli})`);
      if (gzip > FIRST_PAGE_LIMIT) tooLarge.push(`${name} in ${language}: ${gzip} bytes`);
    }
    t.diagnostic(`${name}: ${urls.size} files; bytes with gzip (Brotli): ${sizes.join(", ")}`);
  }
  assert.deepEqual(tooLarge, []);
});
