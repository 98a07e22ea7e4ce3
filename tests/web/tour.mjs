// Leads a browser to every page and dialog, in any language.
import { readCatalogues } from "../../clients/web/catalogues.mjs";
import { connect } from "../support/client.mjs";
import { ENDGAME } from "../support/endgame.mjs";
import { addToLibrary, fileOf } from "../support/library.mjs";
import { administrator, BLITZ, botToken, ratedGame, register } from "../support/members.mjs";
import { startServer } from "../support/programs.mjs";
import { newBrowser } from "./browser.mjs";
import { square, squaresOf, TO_A_PASS } from "./screen.mjs";
import { inClubs } from "./tour-clubs.mjs";
import { moderating, recovering } from "./tour-moderation.mjs";
import { atTheSite } from "./tour-site.mjs";

export const catalogues = await readCatalogues();

/** Matches an entry of `catalogue`, whatever its arguments. */
export function patternOf(catalogue, key) {
  const forms = Object.values(typeof catalogue[key] === "string" ? [catalogue[key]] : catalogue[key]);
  const pattern = (text) =>
    text
      .replace(/<\/?\w+>/g, "")
      .replace(/[.*+?^$()|[\]\\]/g, "\\$&")
      .replace(/\{\w+\}/g, ".*")
      .replace(/\s/g, "\\s");
  return forms.map(pattern).join("|");
}

/** One browser's part of the tour. Its steps name the catalogue's keys. */
export function guideOf(page, server, catalogue, look) {
  const text = (key) => new RegExp(patternOf(catalogue, key));
  const name = (key) => new RegExp(`^\\s*(${patternOf(catalogue, key)})`);
  const scope = async () =>
    (await page.locator("dialog[open]").count()) ? page.locator("dialog[open]").last() : page;
  const control = async (key) => {
    const within = await scope();
    return within.getByRole("button", { name: name(key) }).or(within.getByRole("link", { name: name(key) }));
  };
  const see = async (key) =>
    page
      .getByText(text(key))
      .or(page.getByLabel(text(key)))
      .first()
      .waitFor({ state: "attached" });
  const guide = {
    page,
    see,
    // By the keyboard, which neither a card nor the shield against double taps is in the way of.
    press: async (key) => (await control(key)).last().press("Enter"),
    field: (key) => page.getByLabel(name(key)).and(page.locator("input, textarea")).last(),
    unfold: (key) => page.locator("summary", { hasText: name(key) }).press("Enter"),
    look: (what) => look(page, what),
    async stop(key) {
      await see(key);
      await look(page, key);
    },
    async go(path, key) {
      await page.goto(server.url + path);
      await guide.stop(key);
    },
    async dialog(opener, key) {
      await guide.press(opener);
      await page.locator("dialog[open]").waitFor();
      await guide.stop(key);
      await guide.close();
    },
    async close() {
      await page.keyboard.press("Escape");
      await page.locator("dialog").waitFor({ state: "detached" });
    },
  };
  return guide;
}

const OPEN_GAME = { color: "white", clock: BLITZ, public: true };

async function asGuest(guide, { guest, friend, tournament }) {
  const { page, go, stop, press, field, dialog } = guide;
  await go("/rules", "rules.try");
  await go("/nowhere", "site.not_found");
  page.faults.splice(
    page.faults.findIndex((fault) => fault.includes("404")),
    1,
  );
  await go("/g/22222222", "game.no_such");
  await go("/t/22222222", "refusal.no_such_tournament");
  await go("/u/000", "refusal.no_such_member");
  await go("/continue", "members.continue_text");
  await go("/register", "members.why_register");
  await go("/login", "members.no_email");
  await field("field.name").fill(friend.welcome.player.name);
  await field("members.password").fill("00000000");
  await field("members.password").press("Enter");
  await stop("refusal.wrong_password");
  await go("/account", "members.log_in_first");
  await go("/admin", "admin.first_one");
  await go("/tournaments", "listing.to_direct");
  await go(`/t/${tournament}`, "tournament.entries_closed");
  await go("/retry", "review.no_puzzle");

  const invite = (await friend.must({ type: "create", ...OPEN_GAME, balanced: true })).game;
  await go(`/g/${invite}`, "invite.only_watching");
  await go("/games", "home.public_heading");
  await go("/", "home.play_against");
  await guide.unfold("setup.more");
  await field("setup.clock.custom").press("Space");
  await stop("setup.public_off");
  // A wide header has the places themselves.
  if (await page.locator(".menu-button").isVisible()) await dialog("site.menu", "menu.study");
  await press("site.options");
  await guide.unfold("options.keyboard");
  await stop("options.key.cancel");
  await guide.close();
  await press("site.playing_as");
  await stop("player.not_me");
  await press("player.transfer");
  await stop("player.transfer_time");
  await guide.close();
  await press("site.playing_as");
  await guide.see("player.not_me");
  await dialog("player.not_me", "player.forget_games");
  await press("setup.create");
  await guide.see("share.qr_code");
  await stop("invite.waiting_text");

  const computer = (await guest.must({ type: "create", color: "white", computer: 1 })).game;
  await go(`/g/${computer}`, "name.computer");
  await guest.must({ type: "abort", game: computer });
  await stop("play.you_aborted");
}

async function atTheBoard(guide, { guest, friend }) {
  const { page, go, stop, press, dialog } = guide;
  const { game } = await guest.must({ type: "create", ...OPEN_GAME });
  await friend.must({ type: "join", game });
  await go(`/g/${game}`, "game.your_turn");
  await square(page, "a1").press("Enter");
  await stop("board.flips_nothing.white");
  await dialog("play.abort", "play.abort_text");
  for (const [ply, name] of squaresOf(TO_A_PASS).entries())
    await [guest, friend][ply % 2].must({ type: "move", game, square: name });
  await guide.see("game.opening");
  await stop("board.you_pass");
  await friend.must({ type: "chat", game, text: "1 2 3" });
  await friend.must({ type: "offer", game, kind: "takeback" });
  await stop("offer.made.takeback");
  await dialog("play.resign", "play.resign_text");
  await dialog("button.share", "play.link_remark");
  await dialog("game.export", "export.standard_text");
  await friend.must({ type: "challenge", player: guest.welcome.player.id, clock: BLITZ, color: "white" });
  await stop("tray.challenge");
  await dialog("tray.challenge", "tray.you_play");
  await go("/", "tray.offered.takeback");
  await go(`/g/${game}`, "offer.made.takeback");
  await friend.must({ type: "resign", game });
  await stop("result.official");
  await press("moves.previous");
  await dialog("game.play_from_here", "setup.your_color");
  await go("/", "home.download_all");

  const { position, color, lost, mine } = ENDGAME;
  const endgame = (await guest.must({ type: "create", position, color })).game;
  await friend.must({ type: "join", game: endgame });
  for (const name of squaresOf(lost))
    await (mine.lost.includes(name) ? guest : friend).must({ type: "move", game: endgame, square: name });
  await go(`/g/${endgame}/review?move=0`, "review.was_best");
  await stop("analysis.wins_by");
  await go("/retry", "puzzle.goal.win");
  await page.locator(".hint").first().waitFor();
  await square(page, mine.lost[0]).press("Enter");
  await stop("puzzle.slipped");
}

const SLOW = { initial_ms: 14 * 86_400_000, per_move: true };

async function inSlowGames(guide, { root, friend, names }) {
  const { page, go, stop, press, field, dialog } = guide;
  async function start() {
    const { game } = await root.must({ type: "create", color: "white", clock: SLOW, rated: true });
    await go(`/g/${game}`, "invite.waiting_slow");
    await friend.must({ type: "join", game });
    return game;
  }
  const over = await start();
  await root.must({ type: "move", game: over, square: "e3" });
  await friend.must({ type: "move", game: over, square: "f3" });
  await friend.must({ type: "resign", game: over });
  await start();
  await start();
  await stop("play.you_move_by");
  await square(page, "e3").press("Enter");
  await stop("play.play");
  await friend.must({ type: "vacation", days: 3 });
  await press("play.play");
  await guide.see("play.next_game");
  await stop("play.moves_by_vacation");
  await press("play.try");
  await stop("play.trying_turn");
  await press("play.save_line");
  await stop("play.line_needs_answer");
  for (const name of ["f3", "g3"]) await square(page, name).press("Enter");
  await press("play.save_line");
  await stop("play.conditional_text");
  await press("play.undo");
  await square(page, "c5").press("Enter");
  await dialog("play.save_line", "play.replace_text");
  await go(`/u/${encodeURIComponent(names.friend)}`, "members.on_vacation");
  await friend.must({ type: "challenge", name: names.root, clock: SLOW, color: "white", rated: true });
  await stop("tray.later");
  await go("/leaderboard?pace=slow", "members.tally");

  await go("/account", "vacation.days_left");
  await press("vacation.start");
  await stop("vacation.start_text");
  await press("vacation.start");
  await stop("vacation.until");
  await go("/", "home.open_until");
  await guide.see("home.on_vacation");
  await field("setup.clock.slow").press("Space");
  await stop("setup.days");
  await field("setup.clock.custom").press("Space");
  await field("setup.each_move").press("Space");
  await stop("setup.unit");
  await root.must({ type: "vacation", days: 0 });
  await go("/", "game.time_left");

  await go("/tournaments", "organise.create");
  await field("tournament.system.double_round_robin").press("Space");
  await field("organise.clock.days").press("Space");
  await stop("organise.all_at_once_detail");
  await root.must({
    type: "create_tournament",
    name: names.event,
    system: "double_round_robin",
    clock: SLOW,
    all_at_once: true,
  });
  const { tournament } = await root.latest("tournament");
  for (const each of [root, friend]) await each.must({ type: "enter", tournament });
  await root.must({ type: "direct_tournament", tournament, action: "start" });
  await go(`/t/${tournament}`, "game.time_left");
}

async function atRealBoards(guide, { root, friend, names }) {
  const { go, stop, press, field, dialog } = guide;
  const settings = {
    over_the_board: true,
    rated: true,
    rounds: 1,
    drafts: true,
    check_in: true,
    finals: 2,
    third_place: true,
  };
  await root.must({ type: "create_tournament", name: names.event, ...settings });
  const { tournament } = await root.latest("tournament");
  const ask = (type, fields) => root.must({ type, tournament, ...fields });
  const path = `/t/${tournament}`;
  for (const each of [root, friend]) await each.must({ type: "enter", tournament });
  await ask("add_entrants", {
    entrants: [1, 2, 3, 4].map((wof_id) => ({ name: `${wof_id}`.repeat(8), wof_id })),
  });
  await go(path, "director.not_checked_in");
  await dialog("director.settings", "event.keep_apart");
  await dialog("tournament.edit_name", "entrant.sits_out");
  await press("director.find_players");
  await guide.see("entrant.no_list");
  await guide.unfold("entrant.not_listed");
  await stop("entrant.newcomer_detail");
  await guide.close();
  for (const { player } of (await root.latest("tournament")).standings.slice(0, 5))
    await ask("edit_entrant", { player: player.id, checked_in: true });
  await ask("direct_tournament", { action: "start" });
  await stop("draft.bye");
  await press("director.staff");
  await field("staff.scorer").fill("1");
  await press("staff.add_scorer");
  await stop("staff.relays_detail");
  await guide.close();
  await press("draft.publish");
  await stop("scoring.help");
  await go(`${path}/board?round=1&board=1`, "relay.first_move");
  await dialog("relay.attach", "relay.paste");
  await ask("staff");
  await go(`${path}/report#${(await root.latest("staff")).keys[0].key}`, "scoring.report_text");
  for (const board of [1, 2]) await ask("set_result", { round: 1, board, score: { black: 40, white: 24 } });
  await go(path, "finals.the_draw");
  await dialog("tournament.log", "log.publish");
  await dialog("tournament.rating_file", "refusal.missing_finish");
  await go(`${path}/print?sheet=standings`, "paper.sheet");
  await go("/tournaments", "organise.create");
  await dialog("listing.import", "elo.import_text");
}

async function withRecords({ page, go, stop, press, field }) {
  await go("/replay", "records.formats");
  const choose = (buffer) =>
    page.locator("input[type=file]").setInputFiles({ name: "1", mimeType: "text/plain", buffer });
  await choose(Buffer.from('[Black "\x8e\x52\x93\x63"]\n\n1. f5 d6', "latin1"));
  await stop("encoding.none_right");
  await field("records.paste").fill("f5d6c3d3c4\n\nf5d6a1\n\nc4e3");
  await press("records.open");
  await stop("cause.flips_nothing");
  await page.locator(".game-cards button").first().press("Enter");
  await stop("analysis.best_line");
  await press("game.review");
  await stop("review.game_unfinished");
}

async function studying(guide, { root, server, names }) {
  const { page, go, stop, press, field, dialog } = guide;
  await go("/study", "study.none");
  await go("/library", "explorer.empty.library");
  await addToLibrary(server, [
    fileOf([{ moves: "e3f5", black: names.root, white: names.friend, year: 2020, score: 40 }]),
  ]);
  await go("/library", "explorer.found");
  await go("/analysis?line=f5&tab=explorer", "explorer.swapped");
  await guide.unfold("explorer.filter");
  await stop("explorer.from");
  await press("analysis.tab.variations");
  await field("tools.comment_on").fill("1 2 3");
  await stop("tools.keys");
  await press("analysis.tab.board");
  for (const aid of ["mobility", "stability", "parity"]) await field(`tools.aid.${aid}`).press("Space");
  await stop("tools.regions");
  await dialog("tools.open.edit", "tools.brush");
  await dialog("tools.open.picture", "tools.score_sheet");
  await dialog("tools.open.paste", "records.formats");
  await page.locator(".tabs button").first().press("Enter");
  await press("analysis.save");
  await field("study.name").fill(names.event);
  await field("study.by_link").press("Space");
  await field("study.name").press("Enter");
  await stop("analysis.shared_by");
  await dialog("analysis.save_own", "study.link");
  await go("/study", "study.by_link");
  await go("/drills", "drill.studies");
  await go("/drills?opening=Tiger&color=black", "drill.recall");
  await press("drill.show");
  await stop("drill.expected");
  await go("/puzzles", "puzzle.one_move");
  await page.locator(".hint").first().waitFor();
  await press("puzzle.hint");
  await stop("puzzle.comes_back");
  const { game } = await root.must({ type: "create", color: "white", computer: 1 });
  await root.must({ type: "move", game, square: "e3" });
  await root.next("state", (state) => state.game === game && state.ply === 2);
  await root.must({ type: "resign", game });
  await go("/statistics", "statistics.mean");
}

async function asDirector(guide, { root, friend, tournament, names }) {
  const { page, go, stop, press, field, dialog } = guide;
  await go(`/t/${tournament}`, "director.entries_late");
  await dialog("tournament.result_of", "ruling.official_score");
  await dialog("tournament.withdraw_name", "tournament.withdraw_text");
  await dialog("director.finish", "director.finish_text");
  await go(`/t/${tournament}/wall`, "tournament.board");
  await go("/tournaments", "organise.create");
  await guide.unfold("setup.more");
  await stop("organise.brightwell");
  await field("organise.name").fill("2027");
  await press("organise.create");
  await guide.see("share.qr_code");
  await stop("director.call_off");
  await press("director.add_players");
  await stop("roster.list_text");
  await field("roster.list").fill(names.entrants.map((name) => `${name}, 1500`).join("\n"));
  await stop("roster.list_has");
  await field("roster.list").fill(`${names.entrants[0]}\n${names.entrants[0]}`);
  await stop("refusal.roster_name_twice");

  await go("/leaderboard", "members.tally");
  await go(`/u/${encodeURIComponent(friend.welcome.player.name)}`, "members.graph");
  await dialog("members.challenge", "setup.send_challenge");
  await dialog("site.playing_as", "player.log_out_detail");
  await go("/account", "members.new_token");
  await dialog("members.delete_account", "members.delete_text");
  await go("/admin", "admin.find");
  await field("admin.find").fill(friend.welcome.player.name);
  await stop("admin.reset_password");
  await dialog("admin.promote", "admin.promote_text");
  await root.must({ type: "set_access", closed: true });
  await stop("admin.revoke_all");
  await press("admin.invite");
  await page.locator("dialog[open]").waitFor();
  await stop("members.shown_once");
}

/**
 * Calls `look(page, key)` at each stop, once the entry `key` of `catalogue` shows. `names` has those of the `root`,
 * the `friend`, the `bot`, the `event` and three or more `entrants`. `prepare` gets each browser before it starts.
 */
export async function tour(t, { catalogue, names, device, prepare, look }) {
  const server = await startServer(t);
  const root = await administrator(t, server, names.root);
  const friend = await register(t, server, names.friend);
  const guest = await connect(t, server);
  await botToken(root, names.bot);
  const rated = await ratedGame(root, friend);
  await root.must({ type: "move", game: rated, square: "e3" });
  await friend.must({ type: "move", game: rated, square: "f3" });
  await friend.must({ type: "resign", game: rated });
  await root.must({ type: "create_tournament", name: names.event, over_the_board: true, public: true });
  const { tournament } = await root.latest("tournament");
  const entrants = names.entrants.map((name, seed) => ({ name, rating: 2000 - seed }));
  await root.must({ type: "add_entrants", tournament, entrants });
  await root.must({ type: "direct_tournament", tournament, action: "start" });

  async function guideFor({ welcome }, at = server) {
    const page = await newBrowser(t, { token: welcome.token, ...device });
    await prepare?.(page);
    return guideOf(page, at, catalogue, look);
  }
  const cast = { t, server, root, friend, guest, tournament, names };
  const guide = await guideFor(guest);
  for (const part of [asGuest, atTheBoard, withRecords]) await part(guide, cast);
  await recovering(await guideFor(await connect(t, server)), cast);
  const rootsGuide = await guideFor(root);
  for (const part of [inSlowGames, studying, atRealBoards, inClubs, moderating, asDirector])
    await part(rootsGuide, cast);
  await guide.stop("members.closed");
  await atTheSite(t, guideFor, names);
}
