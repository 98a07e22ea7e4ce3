// A federation's tournament from the terminal and over HTTP.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { assertValid, connect } from "../support/client.mjs";
import { listedPlayer, playerList, realEvent, SHORTEST_GAME } from "../support/federation.mjs";
import { PASSWORD, register } from "../support/members.mjs";
import { scratchFolder, startServer, terminalUser } from "../support/programs.mjs";

function fileWith(name, text) {
  const path = join(scratchFolder(), name);
  writeFileSync(path, text);
  return path;
}

test("an event goes from the list of players to the rating file in a terminal, through crashes", async (t) => {
  const server = await startServer(t);
  const { run } = terminalUser(t, server);
  await run("register Dee", `${PASSWORD}\n`);
  const made = await run(
    "tournament new Open --over-the-board --rated --rounds 2 --drafts --check-in --finals 2 --bye-discs 40 --date 2026-03-14",
  );
  const [code] = made.match(/(?<=\/t\/)\w{8}/);
  const on = (command, rest = "", ...more) => run(`tournament ${command} ${code} ${rest}`.trim(), ...more);

  assert.match(await on("pick", "bababa", "", 1), /load the federation's list first/);
  assert.match(
    await run(`tournament load-players ${fileWith("joueurs.txt", playerList(30_000))}`),
    /has 30000 players/,
  );
  const [a, b, c, d] = [0, 1, 2, 3].map((number) => listedPlayer(number).family_name);
  assert.match(
    await on("pick", "", `baba\n${a}\n${b}\n${c}\n10000\n`, 1),
    /\[10000, JPN\] 2397 is in; 4 so far.*players match "baba"/s,
  );
  await run(["tournament", "add", code, "Ødegård, Zoë", "--newcomer", "--country", "fra"]);
  await on("edit", "10000 --rating 1234");
  assert.match(await on("pick", "10000 --json"), /"rating":1234/);
  await on("add", "Absent");
  await on("check-in", `${a} ${b} ${c} ${d} zoe`);
  assert.match(await on("start"), /Absent has not checked in.*Draft of round 1.*Ødegård, Zoë has a bye/s);
  assert.match(await on("pair", `${b} ${a}`), new RegExp(`1 .* ${b} v .* ${a}, fixed`));
  await server.restart("SIGKILL");
  assert.match(await on("publish"), new RegExp(`Round 1.*1 .* ${b} v .* ${a}: no result yet`, "s"));
  assert.match(
    await on("print", "score-sheets"),
    /round 1, board 2.*4 \| {4}\| {4}\| {4}\| O {2}\| X {2}\|/s,
  );
  assert.match(await on("export", "--to pgn", "", 1), /no board of this tournament has its moves yet/);

  const [link] = (await on("staff", "Sam --relays")).match(/http\S+#\w+/);
  const { run: asScorer } = terminalUser(t, server);
  assert.match(
    await asScorer(`tournament relay ${link} 1`, "f5\nf6\nundo\na1\nd6 c5f4e7f6g5e6e3\n", 1),
    /over: Black \(X\) 64/,
  );
  assert.match(await asScorer(`tournament results ${link}`, "40\n1 64\n", 1), /moves end with Black 64/);
  await server.restart("SIGKILL");
  const links = await on("links");
  for (const [name, outcome] of [
    [c, /once your opponent/],
    [d, /That is the result/],
  ])
    assert.match(
      await asScorer(`tournament report ${links.match(new RegExp(`(http\\S+) .*${name}`))[1]} 40-24`),
      outcome,
    );

  await on("publish");
  assert.match(await on("undo-round", "2"), /Draft of round 2/);
  await on("publish");
  assert.match(
    await on("results", "", `${b} 34\n${b} 33\n20\n`),
    /in place of 30-34.*has all its results.*Draft of round 3/s,
  );
  await on("choose", `${b} --color black`);
  assert.match(await on("publish"), new RegExp(`3 \\(final\\).*${b} v .*White wins if drawn`, "s"));
  assert.match(await on("export", "--to elo", "", 1), /missing: the tournament is not finished.*--anyway/s);
  await on("result", "1 32-32");
  await on("set", "--host-country France");

  const file = await on("export", "--to elo");
  assert.match(file, /^%%Tournament: Open\n%%Country: France\n%%Date: 14\/03\/2026\n%%Sender: Dee\n/);
  assert.match(file, /%_% \+ 56000, ODEGARD, Zoe, FRA, /);
  assert.match(file, /%Round: 1\n\n 70000 \(64\)>\(00\) {2}50000 B\n/);
  assert.match(file, /%%Added results\n 70000 \(32\)=\(32\) +\d+ B\n% The draw goes to: \d+\n$/);
  assert.match(
    await on("export", "--to transcript"),
    new RegExp(`^${SHORTEST_GAME}.*4 of the 5 games on real boards have no moves`, "s"),
  );
  assert.match(
    await on("print", "cross-table"),
    new RegExp(`\\n2 +\\w+ ${b} +2 .*\\+64 \\db +\\+33 \\dw +=32 1b\\n`),
  );
  assert.match(
    await asScorer(`tournament log ${code}`),
    /scorer Sam: round 1, board 1, .*: 64-0\n.*as both players report.*@Dee: undid round 2/s,
  );

  const saved = fileWith("open.ELO", file);
  const [copy] = (await run(`tournament import ${saved}`)).match(/^\w{8}/);
  assert.equal(await run(`tournament export ${copy} --to elo`), file);
  assert.match(await run(`tournament import ${saved}`, "", 1), new RegExp(`already, as ${copy}`));
  assert.match(await on("delete", "", "", 1), /only a tournament that was read from a file/);
  assert.match(await run(`tournament delete ${copy}`), /is deleted/);
  assert.equal((await fetch(`${server.url}/api/v1/tournaments/${copy}`)).status, 404);
  assert.doesNotMatch(await run("tournament"), new RegExp(copy));
  assert.doesNotMatch(await run(`tournament import ${saved}`), new RegExp(copy));
});

test("a mistyped line in a file of results puts no later score on its board", async (t) => {
  const server = await startServer(t);
  const { ask, director, tournament, news } = await realEvent(t, server, 8, { rounds: 2 });
  await ask("set_staff", { name: "Sam" });
  await ask("watch_tournament");
  await ask("direct_tournament", { action: "start" });
  await director.next("tournament", ({ round }) => round === 1);
  await ask("staff");
  const link = `${server.url}/t/${tournament}/score#${(await director.latest("staff")).scorers[0].key}`;
  const said = await terminalUser(t, server).run(`tournament results ${link}`, "\ufeff40\n4o\n30\n4 20\n", 1);
  assert.match(said, /"30" is left out/);
  assert.deepEqual(
    (await news()).pairings.boards.map(({ score }) => score?.black),
    [40, undefined, undefined, 20],
  );
});

test("a listed player plays online by their own link", async (t) => {
  const server = await startServer(t);
  const [director, ana] = [terminalUser(t, server), terminalUser(t, server)];
  await director.run("register Dee", `${PASSWORD}\n`);
  const [code] = (await director.run("tournament new Post --clock 3d/move")).match(/(?<=\/t\/)\w{8}/);
  await director.run(`tournament add ${code} Belmor --wof-id 59001`);
  const [link] = (await director.run(`tournament links ${code}`)).match(/http\S+#\w+/);
  await ana.run("register Belmor", `${PASSWORD}\n`);
  assert.match(await ana.run(`tournament play ${code}`, "", 1), /ask the director for your personal link/);
  assert.match(await ana.run(`tournament play ${link}`), /Belmor.*59001.*You have entered/s);
});

test("the federation's routes are for members, and a list only for its directors' tournaments", async (t) => {
  const server = await startServer(t);
  const { director, tournament, ask, playRound } = await realEvent(t, server, 2, { rounds: 1 });
  const post = (route, body, client) =>
    fetch(`${server.url}/api/v1/import/${route}`, {
      method: "POST",
      body,
      headers: client ? { "Othello-Token": client.welcome.token } : {},
    });
  for (const [route, body] of [
    ["players", playerList(5)],
    ["elo", "1 > 2"],
  ]) {
    assert.equal((await post(route, body)).status, 401);
    assert.equal((await post(route, body, await connect(t, server))).status, 403);
    assert.equal((await post(route, "Dear all,", director)).status, 400);
  }
  const bob = await register(t, server, "Bob");
  assertValid("LoadedListDocument", await (await post("players", playerList(5), bob)).json());
  assertValid("ImportedTournamentDocument", await (await post("elo", "1 > 2", bob)).json());
  const total = async () =>
    (await ask("find_entrants", { text: "baba" })) && (await director.latest("found_entrants")).total;
  assert.equal(await total(), 0);
  assert.equal((await bob.ask({ type: "find_entrants", tournament, text: "baba" })).reason, "directors_only");
  await ask("set_staff", { name: "@Bob" });
  assert.equal(await total(), 0);
  await bob.must({ type: "find_entrants", tournament, text: "baba" });
  assert.equal((await bob.latest("found_entrants")).total, 1);
  await bob.must({ type: "change_tournament", tournament, sender: "Bob" });
  assert.equal(await total(), 1);

  await ask("direct_tournament", { action: "start" });
  await playRound();
  const response = await fetch(`${server.url}/api/v1/tournaments/${tournament}.elo`);
  assert.match(response.headers.get("content-disposition"), /filename="\d{8}_Open\.ELO"/);
  assert.match(await response.text(), /\n 50000 \(33\)>\(31\) {2}70000 B\n$/);
});
