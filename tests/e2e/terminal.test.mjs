// The terminal client on a real terminal, in a tmux server of the test's own.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { connect } from "../support/client.mjs";
import { HALVED_BLUNDER } from "../support/endgame.mjs";
import { register } from "../support/members.mjs";
import { binary, Program, scratchFolder, startServer, until } from "../support/programs.mjs";
import { replay } from "../support/referee.mjs";
import { atEnd } from "../support/teardown.mjs";

function openTerminal(t, server, variables, ...args) {
  const home = scratchFolder();
  const socket = ["-u", "-f", "/dev/null", "-S", join(home, "tmux")];
  const tmux = (...command) => execFileSync("tmux", [...socket, ...command], { encoding: "utf8" });
  const client = [
    "env",
    "-u",
    "NO_COLOR",
    `XDG_STATE_HOME=${home}`,
    ...variables,
    binary("othello"),
    "--server",
    server.url,
    ...args,
  ];
  // The pane outlives the client, because tmux may drop the last output of a pane that ends.
  tmux("new-session", "-d", "-x", "70", "-y", "50", "sh", "-c", '"$@"; exec cat', "sh", ...client);
  // In control mode tmux prints a line whenever the pane does.
  const events = new Program("tmux", [...socket, "-C", "attach"]);
  atEnd(t, () => tmux("kill-server"));
  const screen = (...flags) => tmux("capture-pane", "-p", ...flags).trimEnd();
  return {
    screen,
    rung: () =>
      until(
        events,
        () => events.stdout.includes("\\007"),
        () => "the bell",
      ),
    keys: (...keys) => tmux("send-keys", ...keys),
    shows: (pattern) =>
      until(
        events,
        () => screen("-J").trimEnd().match(pattern),
        () => `${pattern} in\n${screen()}`,
      ),
  };
}

async function seatBlack(t, variables, settings) {
  const server = await startServer(t);
  const white = await connect(t, server, { name: "Zoë" });
  const { game } = await white.must({ type: "create", color: "white", ...settings });
  const terminal = openTerminal(t, server, variables, "join", game);
  await terminal.shows(/White to move>$/);
  return { game, white, terminal };
}

test("what is being typed survives incoming moves, also when it wraps", async (t) => {
  const { game, white, terminal } = await seatBlack(t, ["LC_ALL=C.UTF-8"]);
  const words = `héllo ${"long ".repeat(14)}`;
  terminal.keys("-l", `say ${words}wrld`);
  await terminal.shows(/wrld$/);
  await white.must({ type: "move", game, square: "e3" });
  await terminal.shows(/White plays e3.*Your move> say héllo.*wrld$/s);
  assert.equal(terminal.screen().match(/say héllo/g).length, 1);
  assert.match(terminal.screen(), /White to move\.\n/);
  assert.match(terminal.screen("-e"), /48;5;\d+m.*●/);

  terminal.keys("Left", "Left", "Left", "o", "Enter");
  assert.equal((await white.next("chat")).text, `${words}world`);
});

test("the clock ticks in the prompt; NO_COLOR and an ASCII locale are honoured", async (t) => {
  const { game, white, terminal } = await seatBlack(t, ["LC_ALL=C", "NO_COLOR=1"], {
    clock: { initial_ms: 600_000 },
  });
  await white.must({ type: "move", game, square: "e3" });
  await terminal.shows(/Your move>$/);
  terminal.keys("-l", "F3\n");
  await terminal.shows(/\[Black 10:00 \| White 9:5[0-8]\] White to move>$/);
  assert.match(terminal.screen("-e"), /^[ -~\n]+$/);
  assert.match(terminal.screen(), /Zo\?/);
});

test("an answer goes to the offer in the prompt, or to the kind that it names", async (t) => {
  const { game, white, terminal } = await seatBlack(t, ["LC_ALL=C.UTF-8"]);
  await white.must({ type: "move", game, square: "e3" });
  await white.must({ type: "offer", game, kind: "takeback" });
  await terminal.shows(/\[takeback\?\]/);
  await white.must({ type: "offer", game, kind: "draw" });
  await terminal.shows(/\[draw\?\][^\n]*$/);
  terminal.keys("decline takeback", "Enter");
  assert.equal((await white.next("offer_ended")).kind, "takeback");
  await white.must({ type: "offer", game, kind: "takeback" });
  await white.must({ type: "decline", game, kind: "draw" });
  await white.must({ type: "offer", game, kind: "draw" });
  await terminal.shows(/withdr.*\[draw\?\][^\n]*$/s);
  terminal.keys("accept", "Enter");
  const { result, ply } = await white.next("state", ({ status }) => status === "finished");
  assert.deepEqual([result.reason, ply], ["agreement", 1]);
});

test("one's turn rings the bell, lines break between words, and a pasted board tells the sides apart", async (t) => {
  const { game, white, terminal } = await seatBlack(t, ["LC_ALL=C.UTF-8"]);
  await white.must({ type: "chat", game, text: "elephant ".repeat(20).trim() });
  await white.must({ type: "move", game, square: "e3" });
  await terminal.shows(/Your move>$/);
  await terminal.rung();
  assert.equal(terminal.screen().match(/elephant/g).length, 20);
  assert.match(terminal.screen(), /^ *5 .*(● +○|○ +●)/m);
});

test("a director sees a roster's players, and is asked before they are added", async (t) => {
  const server = await startServer(t);
  const dee = await register(t, server, "Dee");
  await dee.must({ type: "create_tournament", name: "Cup", over_the_board: true });
  const { tournament } = await dee.latest("tournament");
  const roster = join(scratchFolder(), "roster.txt");
  writeFileSync(roster, "Ann Lee 1650\nBo Ray\n");
  for (const [answer, outcome, count] of [
    ["n", /Nobody was added/, 0],
    ["y", /seeded at 1650/, 2],
  ]) {
    const terminal = openTerminal(
      t,
      server,
      [`OTHELLO_TOKEN=${dee.welcome.token}`],
      "tournament",
      "add",
      tournament,
      "--roster",
      roster,
    );
    await terminal.shows(/1650 {2}Ann Lee.*Add these 2 players\? \[Y\/n\]$/s);
    terminal.keys(answer, "Enter");
    await terminal.shows(outcome);
    assert.equal(
      (await (await fetch(`${server.url}/api/v1/tournaments/${tournament}`)).json()).entrant_count,
      count,
    );
  }
});

test("a review looks deeper on request, until it is exact or stopped", async (t) => {
  const server = await startServer(t);
  const file = join(scratchFolder(), "game.txt");
  writeFileSync(file, `${replay("black", HALVED_BLUNDER.slice(0, 78)).board} O a2`);
  const late = openTerminal(t, server, [], "review", file);
  await late.shows(/estimated final margins.*lost 10 discs.*Before move 1 of 1>$/s);
  late.keys("d", "Enter");
  await late.shows(/12 moves ahead.*exact final margins\.\nBest line, exact: .*Before move 1 of 1>$/s);

  const early = openTerminal(t, server, [], "review", "f5");
  await early.shows(/Before move 1 of 1>$/);
  early.keys("d", "Enter");
  await early.shows(/14 moves ahead.*Enter stops>$/s);
  early.keys("Enter");
  await early.shows(/Enter stops>.*estimated final margins.*Before move 1 of 1>$/s);
});
