// What an operator types and reads.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";
import { connect, startGame } from "../support/client.mjs";
import { binary, Program, scratchFolder, startServer } from "../support/programs.mjs";
import { atEnd } from "../support/teardown.mjs";

async function run(name, ...args) {
  const program = new Program(binary(name), args);
  return { status: await program.ended(), stdout: program.stdout, stderr: program.stderr };
}

test("every program has --help and --version, and exits 2 on wrong usage", async () => {
  for (const name of ["othello", "othello-server", "othello-engine"]) {
    assert.match((await run(name, "--version")).stdout, new RegExp(`^${name} \\d+\\.\\d+\\.\\d+\n$`));
    const help = await run(name, "--help");
    assert.deepEqual([help.status, help.stdout.includes("Usage:")], [0, true]);
    assert.equal((await run(name, "--no-such-flag")).status, 2);
  }
});

test("a count that is too small is refused with a range that can be read", async () => {
  for (const [name, ...args] of [
    ["othello", "tournament", "result", "ABCDEF", "0", "40-24"],
    ["othello", "bot", "--games", "0"],
    ["othello-engine", "openings", "--count", "0"],
  ]) {
    const { status, stderr } = await run(name, ...args);
    assert.equal(status, 2);
    assert.match(stderr, /0 not in range \[?1 (to|-) 2147483647\b/);
  }
});

test("perft's last line starts with the count", async () => {
  assert.match((await run("othello-engine", "perft", "6")).stdout, /^8200 [^\n]*\n$/);
  assert.match(
    (await run("othello-engine", "perft", "2", "--position", `OX${"-".repeat(62)} X`)).stdout,
    /^1 /,
  );
  for (const args of [["-1"], ["deep"], ["1", "--position", "XO"]])
    assert.equal((await run("othello-engine", "perft", ...args)).status, 2);
});

test("the start-up text says what to run next and how to let others in, and the data goes to the user's folder", async (t) => {
  const home = scratchFolder();
  const env = { HOME: home, XDG_DATA_HOME: "", XDG_STATE_HOME: "" };
  const server = new Program(binary("othello-server"), ["--listen", "localhost:0"], { env });
  atEnd(t, () => server.stop());
  const [, command] = await server.waitFor(/in a terminal: +([^\n]*)\n.*--listen 0\.0\.0\.0:/s);
  const client = new Program("sh", ["-c", `exec ${command}`], { env });
  atEnd(t, () => client.stop());
  await client.waitFor(/Game code/);
  assert.ok(existsSync(join(home, ".local/share/othello/othello.db")));
});

test("a start that cannot work ends with its cause", async (t) => {
  const { port, data } = await startServer(t);
  const file = join(scratchFolder(), "othello.toml");
  writeFileSync(file, "frist = 'black'\n");
  const cases = [
    [["--listen", `127.0.0.1:${port}`, "--data", scratchFolder()], 1, /Address already in use.*--listen/],
    [["--listen", "127.0.0.1:0", "--data", file], 1, /cannot use the data folder/],
    [["--config", file, "--data", data], 2, /line 1.*"frist"; did you mean first/],
    [["--first", "green"], 2, /--first must be white or black/],
  ];
  for (const [args, status, cause] of cases) {
    const outcome = await run("othello-server", ...args);
    assert.deepEqual([outcome.status, outcome.stdout], [status, ""]);
    assert.match(outcome.stderr, cause);
  }
});

test("a flag, a variable and the file each reach the running server, in that order", async (t) => {
  const file = join(scratchFolder(), "othello.toml");
  writeFileSync(
    file,
    "\uFEFFfirst = 'black'\r\nno-chat = true\r\nno-lobby = true\r\npublic-url = 'https://file.example'\r\n",
  );
  const env = { OTHELLO_CONFIG: file, OTHELLO_PUBLIC_URL: "https://variable.example", OTHELLO_NO_LOBBY: "1" };
  const server = await startServer(t, { env, args: ["--no-lobby=false", "--no-push"] });
  assert.deepEqual((await connect(t, server)).welcome.site, {
    name: "Othello",
    url: "https://variable.example",
    first: "black",
    chat: false,
    lobby: true,
    review: true,
    computer: true,
    tournaments: true,
    clubs: true,
    study: true,
    closed: false,
    push_key: null,
  });
});

test("logs are JSON lines on request, whatever they quote, and keep to their level", async (t) => {
  const data = join(scratchFolder(), 'a "quoted"\nname');
  for (const [level, expected] of [
    ["debug", ["debug", "info"]],
    ["error", []],
  ]) {
    const server = await startServer(t, { data, args: ["--log-format", "json", "--log-level", level] });
    await startGame(t, server);
    await server.stop();
    const entries = server.program.stderr
      .split("\n")
      .slice(0, -1)
      .map((line) => JSON.parse(line));
    assert.deepEqual(
      [...new Set(entries.map((entry) => entry.level))].filter((name) => name !== "warning").sort(),
      expected,
    );
    for (const { time } of entries) assert.ok(Date.parse(time) > 0);
  }
});

test("metrics have an address of their own, count what happened, and pass promtool", async (t) => {
  const server = await startServer(t, { args: ["--metrics", "127.0.0.1:0"] });
  const [address] = await server.program.waitFor(/http:\S+\/metrics/);
  const { game, white, play } = await startGame(t, server);
  await play("e3f3");
  await white.ask({ type: "move", game, square: "a1" });
  const text = await (await fetch(address)).text();
  for (const line of [
    "moves_total 2",
    "games_started_total 1",
    "games_in_memory 1",
    "players_online 2",
    "connections 3",
    "ready 1",
    'refusals_total{code="illegal_move"} 1',
    "commit_seconds_count 4",
  ]) {
    assert.ok(text.includes(`\nothello_${line}\n`), `${line} in\n${text}`);
  }
  assert.match(text, /othello_loop_delay_seconds_count/);
  execFileSync("promtool", ["check", "metrics"], { input: text });
  assert.equal((await fetch(`${server.url}/metrics`)).status, 404);
  assert.equal((await fetch(address.replace("/metrics", `/api/v1/games/${game}`))).status, 404);
});

test("health tells whether the server is there", async (t) => {
  const server = await startServer(t);
  const health = async () =>
    (await run("othello-server", "--listen", `0.0.0.0:${server.port}`, "health")).status;
  assert.equal(await health(), 0);
  await server.stop();
  assert.equal(await health(), 1);
});
