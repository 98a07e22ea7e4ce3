// The browser's display rules against the engine, as the server's states and histories show it.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { join } from "node:path";
import { after, test } from "node:test";
import { startGame } from "../support/client.mjs";
import { root, startServer } from "../support/programs.mjs";
import { closeChromium, visit } from "./browser.mjs";
import { boardOf, button, fetchJson, region, TO_A_PASS, WIPEOUT } from "./screen.mjs";

after(closeChromium);

const ARGS = { args: ["--no-rate-limits"] };
const client = join(root, "clients/web/");
const { buildSync } = createRequire(client)("esbuild");
const [compiled] = buildSync({
  entryPoints: [join(client, "src/board/rules.ts")],
  format: "esm",
  write: false,
}).outputFiles;
const rules = await import(`data:text/javascript,${encodeURIComponent(compiled.text)}`);

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

const sorted = (squares) => [...squares].sort();
const moveOf = (move) => move && { color: move.color, square: move.square, flipped: sorted(move.flipped) };

/** Plays `opening`, then at random to the end, comparing every state on the way and the history after. */
async function playOut(t, server, settings, random, opening = "") {
  const table = await startGame(t, server, settings);
  const room = await table.black.latest("room");
  for (;;) {
    const { state } = table;
    const { board, turn, passed, last } = rules.replay(room.settings, state.moves).at(-1);
    assert.deepEqual(
      [
        board,
        turn,
        passed,
        moveOf(last),
        sorted(turn ? rules.legalMoves(board, turn) : []),
        rules.countDiscs(board),
      ],
      [state.board, state.turn, state.passed, moveOf(state.last), sorted(state.legal), state.discs],
      `${JSON.stringify(settings)} after ${state.moves}`,
    );
    if (!turn) break;
    await table.play(
      opening.slice(state.ply * 2, state.ply * 2 + 2) || state.legal[random(state.legal.length)],
    );
  }
  const { start, plies } = await fetchJson(server, `${table.game}/history`);
  assert.deepEqual(
    rules
      .replay(room.settings, table.state.moves)
      .map(({ board, passed, last }) => [board, passed, moveOf(last)]),
    [[start.board, start.passed, null], ...plies.map((ply) => [ply.board, ply.passed, moveOf(ply)])],
  );
  return { game: table.game, start, plies };
}

test("random games agree, with either colour first", async (t) => {
  const server = await startServer(t, ARGS);
  const games = await Promise.all(
    Array.from({ length: 24 }, (_, index) =>
      playOut(t, server, { first: index % 2 ? "black" : "white" }, seeded(index + 1)),
    ),
  );
  assert.ok(games.some(({ plies }) => plies.some((ply) => ply.passed)));
});

test("edges, early ends and an opening pass agree", async (t) => {
  const server = await startServer(t, ARGS);
  const position = (black, white) =>
    `${rules.SQUARES.map((name) => (black.includes(name) ? "X" : white.includes(name) ? "O" : "-")).join("")} X`;
  const cases = [
    [{ position: position("c1 e1", "b1 d1") }, "a1"],
    [{ position: position("e3 b4", "f3 h3 a4") }, "g3"],
    [{ position: position("b4 d6", "h3 a4 e6") }, ""],
    [{ position: position("b5 d7", "h2 a4 e7") }, ""],
    [{ position: position("b1", "a1") }, ""],
    [{ first: "black" }, "f5f4e3f2f3d6f1g3e6f6g4h4f7e1d1f8"],
    [{}, WIPEOUT],
  ];
  for (const [settings, opening] of cases) await playOut(t, server, settings, seeded(1), opening);
});

test("stepping through a game in the browser shows the engine's boards and passes", async (t) => {
  const server = await startServer(t, ARGS);
  const { game, start, plies } = await playOut(t, server, {}, seeded(7), TO_A_PASS);
  const page = await visit(t, `${server.url}/g/${game}`);
  await button(page, "First position").click();
  for (const { board } of [start, ...plies]) {
    assert.equal(await boardOf(page), board);
    await page.keyboard.press("ArrowRight");
  }
  const listed = await region(page, "Moves").getByRole("listitem").allTextContents();
  assert.deepEqual(
    listed.map((entry) => entry.split(" ").at(-1)),
    plies.flatMap(({ square, passed }) => (passed ? [square, "pass"] : [square])),
  );
});
