// An outside engine that plays its first legal move, with the habits of real ones, and goes wrong on request:
// `node fake-engine.mjs gtp|nboard [crash|hang|illegal|refuse|resign]`. The fault comes with its third move; it
// resigns at every third. With `timeless`, it crashes when it is told the time.
import { createInterface } from "node:readline";
import { replay } from "./referee.mjs";

const [protocol, fault] = process.argv.slice(2);
let moves = "";
let answered = 0;

function answer(say) {
  const faulty = ++answered === 3 && fault;
  if (fault === "resign" && answered % 3 === 0) console.log("= Resign\n");
  else if (faulty === "crash") process.kill(process.pid, "SIGKILL");
  else if (faulty === "refuse") console.log("? out of memory\n");
  else if (faulty !== "hang") say(faulty === "illegal" ? "d4" : replay("black", moves).legal[0]);
}

const gtp = (command, [, square]) => {
  if (command === "genmove") {
    return answer((move) => {
      moves += move;
      console.log(`= ${move.toUpperCase()}\r\n\r`);
    });
  }
  if (fault === "timeless" && command.startsWith("time_")) process.exit(1);
  if (command === "clear_board") moves = "";
  if (command === "play") moves += square;
  const known = ["name", "boardsize", "clear_board", "play"].includes(command);
  console.log(known ? `= ${command === "name" ? "Fake" : ""}\n` : "? unknown command\n");
};

const nboard = (command, words) => {
  const text = words.join(" ");
  if (text.startsWith("game"))
    moves = [...text.matchAll(/[\]][BW]\[([a-h][1-8])(?=[\]/])/g)].map((m) => m[1]).join("");
  if (text.startsWith("depth")) console.log("set myname Fake");
  if (command === "ping") console.log(`pong ${text}`);
  if (command === "go") answer((move) => console.log(`status thinking\n=== ${move} -1.00 0.0`));
};

console.log("A banner that is no part of the protocol");
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  if (command === "quit") process.exit();
  ({ gtp, nboard })[protocol](command, words);
}
