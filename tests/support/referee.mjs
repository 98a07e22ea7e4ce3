// The rules square by square, sharing nothing with the engine. A board is a Buffer of "X", "O" and "-".
const letters = { black: 88, white: 79 };
const EMPTY = 45;

export const squareNames = Array.from(
  { length: 64 },
  (_, index) => "abcdefgh"[index % 8] + (1 + (index >> 3)),
);
export const squareIndex = (name) => name.charCodeAt(0) - 97 + 8 * (name.charCodeAt(1) - 49);
export const startBoard = () => Buffer.from(`${"-".repeat(27)}OX------XO${"-".repeat(27)}`);

/** For each square, the lines that lead away from it and are long enough to flip a disc. */
const rays = squareNames.map((_, from) =>
  [-1, 0, 1]
    .flatMap((down) => [-1, 0, 1].map((right) => ({ down, right })))
    .filter(({ down, right }) => down || right)
    .map(({ down, right }) => {
      const ray = [];
      for (
        let row = (from >> 3) + down, column = (from % 8) + right;
        ((row | column) & ~7) === 0;
        row += down, column += right
      ) {
        ray.push(8 * row + column);
      }
      return ray;
    })
    .filter((ray) => ray.length > 1),
);

/** How many discs a move by `own` turns along `ray`. */
function closedRun(board, own, ray) {
  for (let length = 0; length < ray.length; length++) {
    const disc = board[ray[length]];
    if (disc === own) return length;
    if (disc === EMPTY) break;
  }
  return 0;
}

export function flips(board, color, square) {
  const flipped = [];
  for (const ray of rays[square]) {
    for (let step = closedRun(board, letters[color], ray) - 1; step >= 0; step--) flipped.push(ray[step]);
  }
  return flipped;
}

export function legalMoves(board, color) {
  const own = letters[color];
  const legal = [];
  for (let square = 0; square < 64; square++) {
    if (board[square] !== EMPTY) continue;
    for (const ray of rays[square]) {
      if (closedRun(board, own, ray) === 0) continue;
      legal.push(square);
      break;
    }
  }
  return legal;
}

/** The board, the side to move and its legal moves after a transcript from the standard start. */
export function replay(first, transcript) {
  const board = startBoard();
  let turn = first;
  for (const name of transcript.match(/../g) ?? []) {
    const square = squareIndex(name);
    if (!legalMoves(board, turn).includes(square)) throw new Error(`${name} is illegal in ${transcript}`);
    for (const changed of [square, ...flips(board, turn, square)]) board[changed] = letters[turn];
    const waiting = turn === "black" ? "white" : "black";
    if (legalMoves(board, waiting).length > 0) turn = waiting;
  }
  const legal = legalMoves(board, turn).map((square) => squareNames[square]);
  return { board: board.toString("latin1"), turn: legal.length > 0 ? turn : null, legal };
}
