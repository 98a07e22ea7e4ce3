// Games for the library, and a count of them that shares no code with the server.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { assertValid } from "./client.mjs";
import { binary, Program, scratchFolder } from "./programs.mjs";
import { replay, squareIndex, squareNames } from "./referee.mjs";

const PLAYERS = ["Ann", "Bo", "Cy"];
const PLIES = 7;

/** Short and seeded, so that many meet in one position. No two have the same year. */
export function randomGames(count) {
  let seed = 1;
  const below = (limit) => {
    seed = (seed * 48271) % 2147483647;
    return seed % limit;
  };
  return Array.from({ length: count }, (_, index) => {
    const first = ["black", "white"][below(2)];
    let moves = "";
    for (let left = 1 + below(PLIES); left > 0; left--) {
      const { legal } = replay(first, moves);
      moves += legal[below(legal.length)];
    }
    const [black, white] = [PLAYERS[below(3)], PLAYERS[below(3)]];
    return { first, moves, black, white, year: 1000 + index, score: [null, 20, 32, 50][below(4)] };
  });
}

export function fileOf(games) {
  const file = join(scratchFolder(), "games.json");
  const line = ({ moves, black, white, year, score }) =>
    JSON.stringify({ moves, black, white, date: `${year}`, result: score && { score: { black: score } } });
  writeFileSync(file, games.map(line).join("\n"));
  return file;
}

export async function addToLibrary(server, files, { status = 0, args = [] } = {}) {
  const adding = new Program(binary("othello-server"), [
    "--data",
    server.data,
    ...args,
    "library",
    "add",
    ...files,
  ]);
  assert.equal(await adding.ended(), status, adding.stderr);
  return adding;
}

/** For each symmetry, where each square goes. */
const WAYS = Array.from({ length: 8 }, (_, way) =>
  squareNames.map((_, index) => {
    const [column, row] = [way & 1 ? 7 - (index % 8) : index % 8, way & 2 ? 7 - (index >> 3) : index >> 3];
    return way & 4 ? column * 8 + row : row * 8 + column;
  }),
);

/** With the mover's discs as 1 and the other's as 2. */
const shapeOf = ({ board, turn }) =>
  [...board].map((mark) => (mark === "-" ? 0 : (mark === "X") === (turn === "black") ? 1 : 2));

/** The games that reached the question's position: whether their colours are its own, and the squares that their next move may be. */
function reaching(games, first, moves) {
  const question = replay(first, moves);
  const wanted = shapeOf(question);
  return games.flatMap((game) => {
    if (game.moves.length < moves.length) return [];
    const reached = replay(game.first, game.moves.slice(0, moves.length));
    const shape = shapeOf(reached);
    const ways = WAYS.filter((way) => shape.every((mark, index) => wanted[way[index]] === mark));
    const next = game.moves.slice(moves.length, moves.length + 2);
    if (ways.length === 0) return [];
    const squares = next ? ways.map((way) => squareNames[way[squareIndex(next)]]) : [];
    return reached.turn === question.turn
      ? { ...game, squares }
      : { ...game, squares, black: game.white, white: game.black, score: game.score && 64 - game.score };
  });
}

const countsOf = (games) => ({
  games: games.length,
  black_wins: games.filter(({ score }) => score > 32).length,
  white_wins: games.filter(({ score }) => score && score < 32).length,
  draws: games.filter(({ score }) => score === 32).length,
});

const FILTERS = {
  "": () => true,
  "&player=ann": ({ black, white }) => black === "Ann" || white === "Ann",
  "&player=bo&color=white&from_year=1200&to_year=2200": ({ white, year }) =>
    white === "Bo" && year >= 1200 && year <= 2200,
};

export async function assertExplorerAgrees(server, games) {
  for (const [index, { first, moves: whole }] of games.slice(0, 24).entries()) {
    const moves = whole.slice(0, 2 * (index % PLIES));
    const all = reaching(games, moves ? first : "black", moves);
    for (const [filter, fits] of Object.entries(FILTERS)) {
      const query = `moves=${moves}${filter}`;
      const answer = await (await fetch(`${server.url}/api/v1/explorer?${query}`)).json();
      assertValid("ServerMessage", answer);
      const expected = all.filter(fits);
      const { games: count, black_wins, white_wins, draws } = answer;
      assert.deepEqual({ games: count, black_wins, white_wins, draws }, countsOf(expected), query);
      for (const { square, ...counts } of answer.moves)
        assert.deepEqual(counts, countsOf(expected.filter(({ squares }) => squares.includes(square))), query);
      const continued = answer.moves.reduce((sum, move) => sum + move.games, 0);
      assert.equal(continued, expected.filter(({ squares }) => squares.length > 0).length, query);

      const facts = ({ black, white, year }) => [black, white, year];
      assert.deepEqual(answer.list.map(facts), expected.slice(-10).reverse().map(facts), query);
      for (const game of answer.list.filter(({ position }) => !position)) {
        const through = replay(game.first, game.moves.slice(0, 2 * game.ply));
        assert.deepEqual(through, replay(moves ? first : "black", moves), query);
      }
    }
  }
}
