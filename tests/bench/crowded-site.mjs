// The site that each flood of neighbours.mjs meets: large, and with something real for every request to work on.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { playerList, SHORTEST_GAME } from "../support/federation.mjs";
import { addToLibrary, fileOf, randomGames } from "../support/library.mjs";
import { appoint } from "../support/members.mjs";
import { Server, scratchFolder } from "../support/programs.mjs";
import { CLOCK, namesFor, PASSWORD, SLOW } from "./floods.mjs";
import { Line, timeOf, times } from "./line.mjs";

export const tokenOf = (line) => line.last.welcome.token;
export const register = (port, name) => Line.connect(port, { name, password: PASSWORD, register: true });

/** Resolves with their codes. */
async function playShortGames(white, black, count) {
  const codes = [];
  await times(Math.min(count, 475), async (lane) => {
    for (let number = lane; number < count; number += 475) {
      const { game } = await white.must({ type: "create", color: "white", public: true });
      await black.must({ type: "join", game });
      await white.must({ type: "move", game, square: "e3" });
      await black.must({ type: "move", game, square: "f3" });
      await white.must({ type: "resign", game });
      await Promise.all([white, black].map((line) => line.must({ type: "leave", game })));
      codes.push(game);
    }
  });
  return codes;
}

/** What a page and an export cost, by how many games their player has. */
async function measureHistory(server, players) {
  const figures = {};
  for (const [count, line] of Object.entries(players)) {
    const page = () => line.must({ type: "list_games", finished: true, limit: 1 });
    const headers = { Authorization: `Bearer ${tokenOf(line)}` };
    const everything = async () => (await fetch(`${server.url}/api/v1/me/games.txt`, { headers })).text();
    assert.equal((await everything()).split("\n").length - 1, Number(count));
    let pages = 0;
    for (let round = 0; round < 200; round++) pages += await timeOf(page);
    figures[`${count} games`] = {
      page_ms: Number((pages / 200).toPrecision(2)),
      export_ms: Math.round(await timeOf(everything)),
    };
  }
  console.table(figures);
}

/** With all the members that it can have, a season, and an arena that 2,000 have entered. */
async function fullClub(port, director, members) {
  await director.must({ type: "create_club", name: "Large", access: "open" });
  const { club } = director.last.club;
  await director.must({ type: "set_season", club, name: "Season" });
  await director.must({
    type: "create_tournament",
    name: "Arena",
    system: "arena",
    duration_ms: 3_600_000,
    clock: CLOCK,
    club,
    season: 1,
  });
  const arena = director.last.tournament.tournament;
  for (const member of members) await member.must({ type: "join_club", club });
  await members.at(-1).must({ type: "enter", tournament: arena });
  await times(4, async (worker) => {
    for (let number = worker; number < 1999; number += 4) {
      const joins = number < 499 - members.length;
      const line = await (joins
        ? register(port, `Fellow ${number.toString(5).replace(/./g, (digit) => "abcde"[digit])}`)
        : Line.connect(port));
      if (joins) await line.must({ type: "join_club", club });
      await line.must({ type: "enter", tournament: arena });
      line.close();
    }
  });
  return { club, arena };
}

/** Each player has 20 slow games in which the partner is on turn. */
function slowGames(players, partner) {
  return Promise.all(
    players.map((player) =>
      times(20, async () => {
        const { game } = await player.must({ type: "create", color: "black", clock: SLOW });
        await partner.must({ type: "join", game });
        return game;
      }),
    ),
  );
}

/** Of 512 names, in its first round or that round's draft. */
async function startedEvent(director, settings) {
  await director.must({ type: "create_tournament", name: "Started", over_the_board: true, ...settings });
  const { tournament } = director.last.tournament;
  const ask = (type, fields) => director.must({ type, tournament, ...fields });
  for (let start = 0; start < 512; start += 128)
    await ask("add_entrants", { entrants: namesFor(128, start) });
  await ask("set_staff", { name: "Scorer" });
  await ask("watch_tournament");
  const isPaired = new Promise((resolve) => {
    director.onMessage = (news) =>
      news.tournament === tournament && (news.round || news.drafting) && resolve();
  });
  await ask("direct_tournament", { action: "start" });
  await isPaired;
  await ask("leave_tournament");
  await ask("staff");
  return { ask, tournament, pairings: director.last.tournament.pairings, staff: director.last.staff };
}

/** One with every result and its moves, that counts for the club's season. */
async function finishedEvent(director, club) {
  const { ask, tournament } = await startedEvent(director, { club, season: 1, rounds: 1, break_ms: 0 });
  for (let board = 1; board <= 256; board++) {
    await ask("set_moves", { round: 1, board, moves: SHORTEST_GAME });
    await ask("set_result", { round: 1, board, score: { black: 64, white: 0 } });
  }
  return tournament;
}

/** With 30 losses. */
async function botOf(port, owner, partner) {
  await owner.must({ type: "create_bot", name: "Loser" });
  const { bot, token } = owner.last.bot_token;
  await playShortGames(await Line.connect(port, { token }), partner, 30);
  return { bot: bot.id, botToken: token };
}

function operatorsFiles() {
  const [logo, pages] = ["logo.svg", "pages"].map((name) => join(scratchFolder(), name));
  writeFileSync(logo, `<svg xmlns="http://www.w3.org/2000/svg">${"<g/>".repeat(50_000)}</svg>`);
  mkdirSync(pages);
  writeFileSync(join(pages, "rules.md"), `# Rules\n${"Be kind.\n\n".repeat(20_000)}`);
  return ["--site-logo", logo, "--site-pages", pages];
}

export async function makeSite() {
  const server = await new Server({ args: ["--no-rate-limits"] }).start();
  const { port } = server;
  const administrator = async (name) => Line.connect(port, { name, password: await appoint(server, name) });
  const [director, busy] = [await administrator("Director"), await administrator("Busy")];
  const members = await times(20, (index) => register(port, `Member ${index}`));

  const tournaments = [];
  for (let count = 0; count < 17; count++) {
    await director.must({
      type: "create_tournament",
      name: `Open ${count}`,
      public: true,
      over_the_board: true,
    });
    const { tournament } = director.last.tournament;
    for (let start = 0; start < 512; start += 128)
      await director.must({ type: "add_entrants", tournament, entrants: namesFor(128, start) });
    tournaments.push(tournament);
  }
  const running = await startedEvent(director, { public: true });
  const entrant = running.pairings.boards[0].black;
  const drafted = await startedEvent(director, { drafts: true });
  const headers = { "Othello-Token": tokenOf(director) };
  await fetch(`${server.url}/api/v1/import/players`, { method: "POST", headers, body: playerList(30_000) });

  const { club, arena } = await fullClub(port, director, members);

  const [casual, partner] = await times(2, () => Line.connect(port));
  const finished = await playShortGames(busy, partner, 19_000);
  await playShortGames(casual, partner, 1900);
  await measureHistory(server, { 1900: casual, 19000: busy });
  const slow = await slowGames([director, busy, ...members.slice(0, 8)], partner);
  const done = await finishedEvent(director, club);
  const player = members.at(-1).last.welcome.player.id;
  await times(200, async () => (await Line.connect(port)).must({ type: "report", kind: "name", player }));
  for (let report = 1; report <= 100; report++) await director.must({ type: "close_report", report });
  await addToLibrary(server, [fileOf(randomGames(3000))]);
  await busy.must({ type: "review", game: finished[0] });
  await busy.must({ type: "puzzle" });
  const asBusy = { method: "POST", headers: { "Othello-Token": tokenOf(busy) } };
  const saveStudy = async () =>
    (
      await fetch(`${server.url}/api/v1/studies?name=A&shared=true`, { ...asBusy, body: SHORTEST_GAME })
    ).json();
  const [{ study }] = await times(150, saveStudy);
  const bot = await botOf(port, busy, partner);
  const [asset] = (await (await fetch(server.url)).text()).match(/\/assets\/[\w/-]+\.js/);
  await server.stop();
  return {
    data: server.data,
    args: [...operatorsFiles(), "--push-hosts", "127.0.0.1"],
    director: tokenOf(director),
    busy: tokenOf(busy),
    busyId: busy.last.welcome.player.id,
    members: members.map(tokenOf),
    player,
    tournament: tournaments[0],
    running: running.tournament,
    scorerKey: running.staff.scorers[0].key,
    playerKey: running.staff.keys.find((each) => each.player === entrant).key,
    drafted: drafted.tournament,
    drafts: drafted.staff.keys.slice(0, 2).map((each) => each.player),
    done,
    slow,
    study,
    puzzle: busy.last.puzzle.puzzle,
    ...bot,
    entrant,
    club,
    arena,
    finished: finished.slice(0, 900),
    asset,
  };
}
