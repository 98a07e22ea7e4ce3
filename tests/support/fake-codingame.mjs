// A CodinGame program that checks all that it is told against its own rules, and exits if anything is wrong:
// `node fake-codingame.mjs [HABIT...]`. It plays its first legal move, and says on standard error who it is.
// The faults `crash`, `illegal`, `hang`, `flood` and `chatter` come with its third move, and with `as-white`
// only as player 1.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeSync } from "node:fs";
import { createInterface } from "node:readline";
import { flips, legalMoves, squareIndex, squareNames, startBoard } from "./referee.mjs";

const has = (habit) => process.argv.includes(habit);
const lines = createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const read = async () => (await lines.next()).value ?? process.exit();
async function readMany(count) {
  const list = [];
  while (list.length < count) list.push(await read());
  return list;
}

const id = await read();
assert.match(id, /^[01]$/);
assert.equal(await read(), "8");
const [own, other] = id === "0" ? ["black", "white"] : ["white", "black"];
const child = has("parent") ? spawn("tail", ["-f", "/dev/null"], { stdio: "ignore" }) : process;
console.error(`player ${id} in ${process.pid} with ${child.pid}`);

function play(board, color, name) {
  assert.ok(legalMoves(board, color).includes(squareIndex(name)), name);
  for (const square of [squareIndex(name), ...flips(board, color, squareIndex(name))])
    board[square] = (color === "black" ? "X" : "O").charCodeAt(0);
}

let known;
for (let turn = 1; ; turn++) {
  const rows = await readMany(8);
  for (const row of rows) assert.match(row, /^[.01]{8}$/);
  const board = Buffer.from(rows.join("").replace(/./g, (disc) => ({ ".": "-", 0: "X", 1: "O" })[disc]));
  if (board.toString().replaceAll("-", "").length === 4) assert.deepEqual([id, board], ["0", startBoard()]);
  if (known && has("expert")) {
    const since = await read();
    assert.match(since, /^(pass;|([a-h][1-8];)+)$/);
    console.error(`since: ${since}`);
    if (since === "pass;") assert.deepEqual(legalMoves(known, other), []);
    for (const name of since.match(/[a-h][1-8]/g) ?? []) play(known, other, name);
    assert.deepEqual(board, known);
  }
  const legal = await readMany(Number(await read()));
  assert.deepEqual(
    legal,
    legalMoves(board, own).map((square) => squareNames[square]),
  );
  known = board;
  play(known, own, legal[0]);

  if (has("noisy"))
    await new Promise((done) => process.stderr.write(`${"x".repeat(99)}\n`.repeat(1000), done));
  if (has("colourful")) console.error("\x1b[31mred\ttext\r");
  const fails = (fault) => turn === 3 && has(fault) && (id === "1" || !has("as-white"));
  if (fails("crash")) {
    writeSync(2, "out of ideas");
    process.exit(3);
  }
  const move = `${has("expert") && turn === 1 ? "EXPERT " : ""}${fails("illegal") ? "d4" : legal[0]}`;
  if (fails("flood")) process.stdout.write("x".repeat(200_000));
  else if (fails("chatter")) console.log(`${move}\nthinking`);
  else if (has("windows")) console.log(`${move.toUpperCase()} MSG good luck\r\n\r`);
  else if (!fails("hang")) console.log(move);
}
